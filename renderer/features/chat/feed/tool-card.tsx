import { ArrowUpRight, Ban, CircleX, Square } from 'lucide-react';
import type { ReactNode } from 'react';
import { isWebLink, openLink, request } from '../../../connection/request.ts';
import { useWords } from '../../../i18n/words.ts';
import { IconButton } from '../../../ui/button.tsx';
import { Chevron } from '../../../ui/chevron.tsx';
import { classes } from '../../../ui/classes.ts';
import { CopyButton } from '../../../ui/copy-button.tsx';
import { ExactText } from '../../../ui/exact-text.tsx';
import { LineCounts } from '../../../ui/file-path.tsx';
import { ASKING, type Look, StateIcon, WORKING } from '../../../ui/state-icon.tsx';
import { openFile } from '../../editor/open-file.ts';
import { useProjectId } from '../../projects/project-context.tsx';
import { focusMessageBox } from '../message-box.tsx';
import { Code } from './code-block.tsx';
import type { ToolItem } from './derive-feed.ts';
import { useFold } from './folds.ts';
import { LiveOutput } from './live-output.tsx';
import { Parameters } from './parameters.tsx';
import { parsePatch } from './parse-patch.ts';
import { Patch } from './patch.tsx';
import { StoredImages } from './stored-images.tsx';
import { describeCall, inputOf } from './tool-label.ts';

/** A longer command may be cut in the header, so the body repeats it whole. */
const LONGEST_IN_HEADER = 48;

const LOOKS: Record<Exclude<ToolItem['state'], 'ok' | 'queued'>, Look> = {
  asking: ASKING,
  running: WORKING,
  error: { icon: CircleX, tone: 'bad' },
  rejected: { icon: Ban, tone: 'plain' },
  refused: { icon: Ban, tone: 'plain' },
  interrupted: { icon: Ban, tone: 'plain' },
};

interface Props {
  item: ToolItem;
  chatId: string;
}

function isLive({ call, state }: ToolItem): boolean {
  return call.name === 'execute_command' && state === 'running';
}

function Outcome({ item: { call, state, card, output } }: { item: ToolItem }): ReactNode {
  const { t, duration } = useWords();
  if (card?.kind === 'edit') return <LineCounts {...card} />;
  const exitCode = card?.kind === 'command' ? card.exitCode : undefined;
  const [, done, total] = (call.name === 'update_steps' && /^(\d+) of (\d+)/.exec(output)) || [];
  const shown = state === 'error' && exitCode === null ? 'interrupted' : state;
  return (
    <span className="flex shrink-0 items-center gap-1.5 text-sm text-faint empty:hidden">
      {done && total && t('feed.stepsDone', { done, total })}
      {shown !== 'ok' && shown !== 'queued' && (
        <>
          <StateIcon look={LOOKS[shown]} className="size-3" />
          {exitCode ? t('feed.exitCode', { code: exitCode }) : t(`feed.state.${shown}`)}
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

/** The one thing that can be done with the call from its header. */
function Action({ item, chatId }: Props): ReactNode {
  const { t } = useWords();
  const projectId = useProjectId();
  const { call, state, card } = item;
  const { path, command, start_line: line } = inputOf(call);
  const opener = (label: string, open: () => unknown) => (
    <IconButton icon={ArrowUpRight} label={label} onClick={open} className="on-row-hover" />
  );

  async function stop(): Promise<void> {
    focusMessageBox();
    await request('chat.stopCommand', { projectId, chatId });
  }

  if (isLive(item))
    return (
      <IconButton icon={Square} label={t('feed.stopCommand')} onClick={stop} className="*:size-2.5! *:fill-current" />
    );
  if (card?.kind === 'command' && typeof command === 'string')
    return <CopyButton text={command} label={t('feed.copyCommand')} />;
  if (card?.kind === 'page' && isWebLink(card.url)) return opener(t('feed.openPage'), () => openLink(card.url));
  if (card?.kind === 'edit') {
    const firstChange = () => parsePatch(card.patch).find(({ kind }) => kind !== 'context')?.number;
    return opener(t('feed.openFile'), () => openFile(projectId, { path: card.path, line: firstChange() }));
  }
  if (call.name !== 'read_file' || state !== 'ok' || item.images?.length || typeof path !== 'string') return null;
  return opener(t('feed.openFile'), () => openFile(projectId, { path, line: Math.max(0, Number(line)) || undefined }));
}

function Body({ item, chatId, foreign }: Props & { foreign: boolean }): ReactNode {
  const { call, card } = item;
  if (card?.kind === 'edit') return <Patch {...card} className="max-h-80" />;
  const { command } = inputOf(call);
  const isCommand = call.name === 'execute_command' && typeof command === 'string';
  // The model is told the exit code in words; the card has it in its header.
  const output = card?.kind === 'command' ? item.output.replace(/^Exit code \d+\.\s?/, '') : item.output;
  return (
    <>
      {isCommand && (command.length > LONGEST_IN_HEADER || command.includes('\n')) && (
        <div tabIndex={0} className="max-h-32 overflow-y-auto px-3 py-2">
          <ExactText text={command} />
        </div>
      )}
      {foreign && (
        <div tabIndex={0} className="max-h-40 overflow-y-auto">
          <Parameters call={call} />
        </div>
      )}
      {isLive(item) && <LiveOutput chatId={chatId} />}
      {/* A reversed column starts scrolled to its end, where a command says how it went. */}
      {output && (
        <Code code={output} wrap className={classes('max-h-56 text-muted', isCommand && 'flex flex-col-reverse')} />
      )}
    </>
  );
}

export function ToolCard({ item, chatId }: Props): ReactNode {
  const words = useWords();
  const { call, state, card, reason, images, output } = item;
  const showsFailedBuilds = call.name === 'run_builds' && state === 'error';
  const [open, toggle] = useFold(
    'tool',
    card?.kind === 'edit' || card?.kind === 'command' || isLive(item) || showsFailedBuilds,
  );

  const { icon: Icon, label, subject, foreign, ...look } = describeCall(call, words);
  const boxed = look.boxed || card !== undefined;
  const saysAll = state === 'ok' && (call.name === 'update_steps' || call.name === 'switch_mode');
  const hasBody = isLive(item) || card?.kind === 'edit' || foreign || (output !== '' && !saysAll);
  const { path } = inputOf(call);
  const isPath = typeof path === 'string' && path !== '' && subject.startsWith(path);
  const indent = boxed ? 'px-8.5' : 'pl-5.5';
  return (
    <section
      aria-label={`${label} ${subject}`.trim()}
      className={classes('group', boxed ? 'overflow-hidden rounded-lg border bg-panel' : '-my-1')}
    >
      <div className={classes('flex items-center', !boxed && 'gap-1')}>
        <button
          type="button"
          disabled={!hasBody}
          aria-expanded={hasBody ? open : undefined}
          onClick={toggle}
          className={classes(
            'flex min-w-0 items-center gap-2 rounded-lg text-left',
            boxed ? 'h-8 flex-1 pr-1.5 pl-3' : 'h-7 outline-offset-2',
          )}
        >
          <Icon className="text-faint" />
          <span className={classes('max-w-60 shrink-0 truncate', boxed ? 'text-muted' : 'text-faint')}>{label}</span>
          <span
            title={subject}
            className={classes(
              'font-mono text-sm empty:hidden',
              isPath ? 'truncate-start' : 'truncate',
              !boxed && 'text-muted',
            )}
          >
            {isPath ? <bdi>{subject}</bdi> : subject}
          </span>
          {hasBody && <Chevron open={open} />}
          <span className={classes('flex shrink-0', boxed && 'ml-auto')}>
            <Outcome item={item} />
          </span>
        </button>
        <span className="flex shrink-0 pr-1.5">
          <Action item={item} chatId={chatId} />
        </span>
      </div>
      {card?.kind === 'page' && card.title && (
        <p className={classes('-mt-1 truncate pb-1.5 text-sm text-muted', indent)}>{card.title}</p>
      )}
      {reason && (
        <p className={classes('pb-1.5 text-muted wrap-anywhere', indent)}>{words.t('feed.yourReason', { reason })}</p>
      )}
      <StoredImages images={images} className={classes('pb-2.5', indent)} />
      {open && hasBody && (
        <div
          className={classes(
            'divide-y empty:hidden',
            boxed ? 'border-t bg-canvas' : 'mb-1 overflow-hidden rounded-lg border bg-inset',
          )}
        >
          <Body item={item} chatId={chatId} foreign={foreign} />
        </div>
      )}
    </section>
  );
}
