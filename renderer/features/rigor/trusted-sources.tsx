import { Folder, GitBranch, type LucideIcon, Plug, Plus, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import {
  MAX_SOURCES,
  SOURCE_KINDS,
  shownLocation,
  type TrustedSource,
  trustedSourceSchema,
} from '#shared/domain/rigor.ts';
import { useSnapshot } from '../../connection/engine.ts';
import { request } from '../../connection/request.ts';
import { useWords } from '../../i18n/words.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { Field, Select, TextInput } from '../../ui/controls.tsx';
import { EmptyList } from '../../ui/empty-state.tsx';
import { isPlainEnter } from '../../ui/keys.ts';
import { StateIcon } from '../../ui/state-icon.tsx';
import { updateSettings } from '../settings/setting-fields.tsx';

type Kind = TrustedSource['kind'];

const ICONS: Record<Kind, LucideIcon> = { folder: Folder, git: GitBranch, registry: Plug };
const EXAMPLES: Record<Kind, string> = {
  folder: '~/skills',
  git: 'https://example.com/skills.git',
  registry: 'https://example.com',
};

function NewSource({ sources }: { sources: TrustedSource[] }): ReactNode {
  const { t } = useWords();
  const [kind, setKind] = useState<Kind>('folder');
  const [text, setText] = useState('');
  const [fault, setFault] = useState<Kind | 'known' | 'tooMany'>();

  async function add(): Promise<void> {
    // Windows copies a path in quotes.
    const { data } = trustedSourceSchema.safeParse({ kind, location: text.trim().replace(/^"(.*)"$/, '$1') });
    if (!data) return setFault(kind);
    if (sources.some((source) => source.kind === kind && source.location === data.location)) return setFault('known');
    if (sources.length >= MAX_SOURCES) return setFault('tooMany');
    if (await request('settings.update', { rigorSources: [...sources, data] })) setText('');
  }

  return (
    <div className="flex flex-wrap items-start gap-2">
      <div className="w-38">
        <Field label={t('rigor.settings.kind')}>
          <Select
            value={kind}
            options={SOURCE_KINDS.map((value) => ({ value, label: t(`rigor.settings.kinds.${value}`) }))}
            onChange={(next) => {
              setKind(next);
              setFault(undefined);
            }}
          />
        </Field>
      </div>
      <div className="min-w-0 flex-1 basis-64">
        <Field label={t('rigor.settings.location')} error={fault && t(`rigor.settings.invalid.${fault}`)}>
          <div className="flex gap-2">
            <TextInput
              value={text}
              placeholder={EXAMPLES[kind]}
              onChange={({ target }) => {
                setText(target.value);
                setFault(undefined);
              }}
              onKeyDown={(event) => isPlainEnter(event) && void add()}
              className="font-mono text-sm"
            />
            <Button icon={Plus} onClick={add}>
              {t('rigor.settings.add')}
            </Button>
          </div>
        </Field>
      </div>
    </div>
  );
}

export function TrustedSources(): ReactNode {
  const { t } = useWords();
  const sources = useSnapshot(({ settings }) => settings.rigorSources);
  return (
    <section aria-label={t('rigor.settings.sources')} className="flex flex-col gap-3 border-t pt-4">
      <div>
        <h3 className="font-semibold">{t('rigor.settings.sources')}</h3>
        <p className="text-sm text-faint">{t('rigor.settings.sourcesHint')}</p>
      </div>
      {sources.length === 0 ? (
        <EmptyList>{t('rigor.settings.none')}</EmptyList>
      ) : (
        <ul className="divide-y rounded-lg border">
          {sources.map((source) => (
            <li key={`${source.kind} ${source.location}`} className="flex items-center gap-2 py-1 pr-1 pl-2.5">
              <StateIcon
                look={{ icon: ICONS[source.kind], tone: 'plain' }}
                label={t(`rigor.settings.kinds.${source.kind}`)}
              />
              <code className="min-w-0 flex-1 text-sm wrap-anywhere">{shownLocation(source)}</code>
              <IconButton
                icon={X}
                label={t('rigor.settings.remove', { location: shownLocation(source) })}
                onClick={() => updateSettings({ rigorSources: sources.filter((other) => other !== source) })}
              />
            </li>
          ))}
        </ul>
      )}
      <NewSource sources={sources} />
    </section>
  );
}
