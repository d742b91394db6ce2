import { Bot, Cpu, SquareTerminal, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { type EngineChoice, isAgent, type ModelServer } from '#shared/domain/models.ts';
import { useSnapshot } from '../../connection/engine.ts';
import { useQuery } from '../../connection/request.ts';
import { useWords } from '../../i18n/words.ts';
import { choiceAt, distinctEngines, engineKey, engineName } from './engines.ts';
import { type OptionGroup, SearchList } from './search-list.tsx';

export const ENGINE_ICONS = { model: Cpu, preset: Bot, command: SquareTerminal, oneshot: SquareTerminal };

interface Props {
  current: EngineChoice | null | undefined;
  onChoose: (choice: EngineChoice) => void;
  /** The way back to no choice, where there is one. */
  clear?: { label: string; choose: () => void };
}

/** Drawn only while the picker is open, so nothing is probed or listed before that. */
export function EngineOptions({ current, onChoose, clear }: Props): ReactNode {
  const { t } = useWords();
  const settings = useSnapshot((snapshot) => snapshot.settings);
  const { choice: model, failure } = useSnapshot((snapshot) => snapshot.model);
  const server = model && !failure ? { provider: model.provider, baseUrl: model.baseUrl } : undefined;
  const sources = useQuery('model.discover', {}).value ?? [];
  const listed = useQuery('model.list', server ? { server } : null).value ?? [];
  const presets = useQuery('agent.list', {}).value ?? [];

  const placeOf = ({ provider, baseUrl }: ModelServer): string =>
    sources.find((source) => source.provider === provider && source.baseUrl === baseUrl)?.title ??
    URL.parse(baseUrl ?? '')?.host ??
    t(`models.providers.${provider}`);
  const detailOf = (choice: EngineChoice): string | undefined => {
    if (!isAgent(choice)) return placeOf(choice);
    return choice.agent === 'oneshot' ? t('models.command.kinds.oneshot') : undefined;
  };

  const offered = new Set<string>();
  const group = (title: string, choices: EngineChoice[], detailed = false): OptionGroup => ({
    title,
    options: choices.flatMap((choice) => {
      const key = engineKey(choice);
      if (offered.has(key)) return [];
      offered.add(key);
      return {
        key,
        name: engineName(choice, presets),
        detail: detailed ? detailOf(choice) : undefined,
        icon: ENGINE_ICONS[isAgent(choice) ? choice.agent : 'model'],
        current: Boolean(current && engineKey(current) === key),
        choose: () => onChoose(choice),
      };
    }),
  });

  const recent = distinctEngines([current, ...settings.recentEngines, model, settings.model, settings.agent]);
  const installed = presets.filter((preset) => preset.installed);
  const groups = [
    { options: clear ? [{ key: '', name: clear.label, icon: Undo2, current: !current, choose: clear.choose }] : [] },
    group(t('models.picker.recent'), recent, true),
    ...(server
      ? [
          group(
            placeOf(server),
            listed.map((one) => choiceAt(server, one)),
          ),
        ]
      : []),
    ...sources.map((source) =>
      group(
        source.title,
        source.models.map((one) => choiceAt(source, one)),
      ),
    ),
    group(
      t('models.picker.agents'),
      installed.map(({ name }) => ({ agent: 'preset', name })),
    ),
  ];
  return <SearchList label={t('models.picker.search')} groups={groups} empty={t('models.picker.noMatch')} />;
}
