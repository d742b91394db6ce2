import {
  Bot,
  ChevronDown,
  CircleCheck,
  CircleX,
  KeyRound,
  LoaderCircle,
  type LucideIcon,
  RotateCcw,
  Server,
} from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { type Failure, toFailure } from '#shared/domain/failure.ts';
import { type EngineChoice, isAgent, type ListedModel, type ModelSource } from '#shared/domain/models.ts';
import { call } from '../../connection/engine.ts';
import { useQuery } from '../../connection/request.ts';
import { useWords } from '../../i18n/words.ts';
import { Button, QUIET_TRIGGER } from '../../ui/button.tsx';
import { Badge, Callout } from '../../ui/callout.tsx';
import { classes } from '../../ui/classes.ts';
import { EmptyList } from '../../ui/empty-state.tsx';
import { choiceAt, engineKey, makeDefault, useEngineInForce } from './engines.ts';
import { ModelListPopover } from './model-list-popover.tsx';

interface RowProps {
  icon: LucideIcon;
  title: string;
  detail: string;
  choice?: EngineChoice;
  children?: ReactNode;
}

function Row({ icon: Icon, title, detail, choice, children }: RowProps): ReactNode {
  const words = useWords();
  const inForce = useEngineInForce();
  const key = choice && engineKey(choice);
  const [attempt, setAttempt] = useState<{ key?: string; failure?: Failure }>();
  const mine = attempt?.key === key ? attempt : undefined;

  async function adopt(chosen: EngineChoice): Promise<void> {
    setAttempt({ key });
    try {
      if (!isAgent(chosen)) await call('model.test', { choice: chosen });
      await makeDefault(chosen);
      setAttempt(undefined);
    } catch (error) {
      setAttempt({ key, failure: toFailure(error) });
    }
  }

  const idle = choice && isAgent(choice) ? 'use' : 'testAndUse';
  return (
    <li aria-label={title} className="flex flex-col gap-2 px-3 py-2">
      <div className="flex items-center gap-2.5">
        <Icon className="size-4 text-muted" />
        <div className="min-w-0 flex-1">
          <div className="flex min-h-6 items-center gap-1">
            <span className="shrink-0 font-medium">{title}</span>
            {children}
          </div>
          <p className="text-sm text-faint wrap-anywhere">{detail}</p>
        </div>
        {inForce && engineKey(inForce) === key ? (
          <Badge tone="good" icon={CircleCheck}>
            {words.t('models.found.inUse')}
          </Badge>
        ) : (
          choice && (
            <Button size="sm" variant={inForce ? 'secondary' : 'primary'} onClick={() => adopt(choice)}>
              {words.t(`models.found.${mine && !mine.failure ? 'testing' : idle}`)}
            </Button>
          )
        )}
      </div>
      {mine?.failure && <Callout role="alert" tone="bad" icon={CircleX} text={words.failure(mine.failure)} />}
    </li>
  );
}

function SourceRow({ source }: { source: ModelSource }): ReactNode {
  const { t } = useWords();
  const { title, variable, provider, baseUrl, models } = source;
  const inForce = useEngineInForce();
  const [picked, setPicked] = useState<ListedModel>();
  const isHere = inForce && !isAgent(inForce) && inForce.provider === provider && inForce.baseUrl === baseUrl;
  const model = picked ?? (isHere ? inForce : models[0]);
  const place = variable ? t('models.found.key', { variable }) : (baseUrl ?? '');
  return (
    <Row
      icon={variable ? KeyRound : Server}
      title={title}
      detail={model ? place : t('models.found.noModels')}
      choice={model && choiceAt(source, model)}
    >
      {model && (
        <ModelListPopover
          label={t('models.picker.modelIs', { name: model.name })}
          className={classes(QUIET_TRIGGER, 'min-w-0')}
          server={source}
          current={model.name}
          onChoose={setPicked}
        >
          <span className="truncate">{model.name}</span>
          <ChevronDown className="size-3" />
        </ModelListPopover>
      )}
    </Row>
  );
}

function Findings(): ReactNode {
  const words = useWords();
  const sources = useQuery('model.discover', {});
  const presets = useQuery('agent.list', {});
  const agents = presets.value?.filter(({ installed }) => installed) ?? [];
  const failure = sources.failure ?? presets.failure;
  const looking = [sources, presets].some((query) => !query.value && !query.failure);
  const found = agents.length + (sources.value?.length ?? 0) > 0;
  return (
    <>
      {failure && <Callout role="alert" tone="bad" icon={CircleX} text={words.failure(failure)} />}
      {found && !looking ? (
        <ul className="divide-y rounded-lg border bg-raised">
          {sources.value?.map((source) => (
            <SourceRow key={source.baseUrl ?? source.provider} source={source} />
          ))}
          {agents.map(({ name, title }) => (
            <Row
              key={name}
              icon={Bot}
              title={title}
              detail={words.t('models.found.agent')}
              choice={{ agent: 'preset', name }}
            />
          ))}
        </ul>
      ) : (
        <EmptyList>
          {looking && <LoaderCircle className="animate-spin" />}
          {words.t(looking ? 'models.found.looking' : 'models.found.nothing')}
        </EmptyList>
      )}
    </>
  );
}

/** Keys, local servers and agents that are at hand, each one click from being used. */
export function FoundEngines(): ReactNode {
  const { t } = useWords();
  const [search, setSearch] = useState(0);
  return (
    <section aria-label={t('models.found.title')} className="flex w-full flex-col gap-1.5 text-left">
      <div className="flex items-center justify-between gap-3">
        <p className="font-medium">{t('models.found.title')}</p>
        <Button variant="ghost" size="sm" icon={RotateCcw} className="-mr-2" onClick={() => setSearch(search + 1)}>
          {t('models.found.again')}
        </Button>
      </div>
      <Findings key={search} />
    </section>
  );
}
