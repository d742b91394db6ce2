import { Ban, CircleAlert, CircleX, Flag, LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';
import { useWords } from '../../../i18n/words.ts';
import { classes } from '../../../ui/classes.ts';
import { LineCounts } from '../../../ui/file-path.tsx';
import { type Look, StateIcon } from '../../../ui/state-icon.tsx';
import { BuildChip } from '../../jobs/build-strip.tsx';
import { buildsOf, failedFirst } from '../../jobs/job-state.tsx';
import { useProject } from '../../projects/project-context.tsx';
import { Chevron, Code } from './code-block.tsx';
import type { ToolItem } from './derive-feed.ts';
import { useFold } from './folds.ts';
import { LiveOutput } from './live-output.tsx';
import { Markdown } from './markdown.tsx';
import { Patch } from './patch.tsx';
import { describeCall } from './tool-label.ts';

const BUILDS_LISTED = 8;

const LOOKS: Record<Exclude<ToolItem['state'], 'ok' | 'queued'>, Look> = {
  asking: { icon: CircleAlert, tone: 'warn' },
  running: { icon: LoaderCircle, tone: 'accent' },
  error: { icon: CircleX, tone: 'bad' },
  rejected: { icon: Ban, tone: 'plain' },
  refused: { icon: Ban, tone: 'plain' },
  interrupted: { icon: Ban, tone: 'plain' },
};

/** The model's claim, with what the builds say now. */
function Completion({ result, blocked }: { result: string; blocked: boolean }): ReactNode {
  const { t } = useWords();
  const builds = failedFirst(buildsOf(useProject()).filter(({ manual, state }) => !manual || state !== 'idle'));
  const title = t(blocked ? 'feed.gaveUp' : 'feed.claim');
  return (
    <section aria-label={title} className="overflow-hidden rounded-lg border">
      <div className="px-3 py-2">
        <p className="mb-0.5 flex items-center gap-2 text-sm font-medium text-faint">
          <Flag />
          {title}
        </p>
        <Markdown text={result} />
      </div>
      <div className="flex flex-wrap items-center gap-x-1 border-t bg-panel px-3 py-1 text-sm">
        <span className="mr-1 leading-6 text-faint">{t(builds.length > 0 ? 'feed.buildsNow' : 'feed.noBuilds')}</span>
        {builds.slice(0, BUILDS_LISTED).map((build) => (
          <BuildChip key={build.name} build={build} />
        ))}
        {builds.length > BUILDS_LISTED && (
          <span className="px-1.5 text-faint">{t('feed.moreBuilds', { more: builds.length - BUILDS_LISTED })}</span>
        )}
      </div>
    </section>
  );
}

function Outcome({ item: { state, card } }: { item: ToolItem }): ReactNode {
  const { t, duration } = useWords();
  if (card?.kind === 'edit') return <LineCounts {...card} />;
  const exitCode = card?.kind === 'command' ? card.exitCode : null;
  return (
    <span className="flex shrink-0 items-center gap-1.5 text-sm text-faint empty:hidden">
      {state !== 'ok' && state !== 'queued' && (
        <>
          <StateIcon look={LOOKS[state]} className="size-3" />
          {exitCode ? t('feed.exitCode', { code: exitCode }) : t(`feed.state.${state}`)}
        </>
      )}
      {card?.kind === 'command' && (
        <span className="tabular-nums not-first:before:mr-1.5 not-first:before:content-['·']">
          {duration(card.durationMs)}
        </span>
      )}
    </span>
  );
}

export function ToolCard({ item, chatId }: { item: ToolItem; chatId: string }): ReactNode {
  const words = useWords();
  const { call, state, card, reason } = item;
  // The model is told the exit code in words; the card has it in its header.
  const output = card?.kind === 'command' ? item.output.replace(/^Exit code \d+\.\s?/, '') : item.output;
  const isCommand = call.name === 'execute_command';
  const isLive = isCommand && state === 'running';
  const [open, toggle] = useFold('tool', card?.kind === 'edit' || card?.kind === 'command' || isLive);
  if (card?.kind === 'completion') return <Completion {...card} />;

  const { icon: Icon, label, subject } = describeCall(call, words);
  const hasBody = isLive || card?.kind === 'edit' || output !== '';
  // What only looks around is a quiet line; what changes or runs something is a card.
  const boxed = isCommand || card !== undefined;
  return (
    <section
      aria-label={`${label} ${subject}`.trim()}
      className={boxed ? 'overflow-hidden rounded-lg border bg-panel' : '-my-1'}
    >
      <button
        type="button"
        disabled={!hasBody}
        aria-expanded={hasBody ? open : undefined}
        onClick={toggle}
        className={classes(
          'flex max-w-full items-center gap-2 rounded-lg text-left',
          boxed ? 'h-8 w-full px-3' : 'h-7 outline-offset-2',
        )}
      >
        <Icon className="text-faint" />
        <span className={classes('shrink-0', boxed ? 'text-muted' : 'text-faint')}>{label}</span>
        <span
          title={subject}
          className={classes('truncate font-mono text-sm', boxed ? 'flex-1' : 'text-muted empty:hidden')}
        >
          {subject}
        </span>
        <Outcome item={item} />
        {hasBody && <Chevron open={open} />}
      </button>
      {reason && (
        <p className={classes('pb-1.5 text-muted wrap-anywhere', boxed ? 'px-8.5' : 'pl-5.5')}>
          {words.t('feed.yourReason', { reason })}
        </p>
      )}
      {open && isLive && <LiveOutput chatId={chatId} />}
      {open && card?.kind === 'edit' && <Patch {...card} className="max-h-80 border-t" />}
      {open && card?.kind !== 'edit' && output && (
        <Code
          code={output}
          wrap
          className={classes(
            'max-h-56 text-muted',
            // A reversed column starts scrolled to its end, where a command says how it went.
            isCommand && 'flex flex-col-reverse',
            boxed ? 'border-t bg-canvas' : 'mb-1 rounded-lg border bg-inset',
          )}
        />
      )}
    </section>
  );
}
