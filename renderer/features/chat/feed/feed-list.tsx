import { ArrowDown, Undo2 } from 'lucide-react';
import { memo, type ReactNode, useMemo } from 'react';
import { useWords } from '../../../i18n/words.ts';
import { IconButton } from '../../../ui/button.tsx';
import { ErrorBoundary } from '../../../ui/error-boundary.tsx';
import { Note } from '../../../ui/note.tsx';
import { AttemptVerdict, TaskEnding } from '../../autofix/verdicts.tsx';
import { CardLine } from '../../plan/card-line.tsx';
import { JournalLine } from '../../rigor/journal-line.tsx';
import { nextIndex } from '../chat-log.ts';
import type { ShownChat } from '../use-chat-log.ts';
import { ChangesCard, UndoResult } from './change-cards.tsx';
import { CompletionCard } from './completion-card.tsx';
import type { FeedItem } from './derive-feed.ts';
import { FoldScope } from './folds.ts';
import { CommandOutput } from './live-output.tsx';
import { Reply, UserMessage } from './messages.tsx';
import { Compacted, ForbiddenWrites, News } from './notes.tsx';
import { SubtaskCard } from './subtask-card.tsx';
import { ToolCard } from './tool-card.tsx';
import { Activity, TurnEnd } from './turn-state.tsx';
import { useFeedScroll } from './use-feed-scroll.ts';

const Item = memo(function Item({
  item,
  chatId,
  isLatest,
}: {
  item: FeedItem;
  chatId: string;
  /** Of the tasks, or of the claims. */
  isLatest: boolean;
}): ReactNode {
  const { t } = useWords();
  switch (item.kind) {
    case 'user':
      return <UserMessage text={item.text} from={item.from} images={item.images} />;
    case 'note':
      return <News failure={item.failure} />;
    case 'compacted':
      return <Compacted summary={item.summary} />;
    case 'forbidden':
      return <ForbiddenWrites paths={item.paths} />;
    case 'reply':
      return <Reply text={item.text} reasoning={item.reasoning} />;
    case 'journal':
      return <JournalLine chatId={chatId} event={item.event} index={item.index} />;
    case 'tool':
      if (item.opened?.kind === 'subtask') return <SubtaskCard {...item.opened} item={item} />;
      if (item.opened)
        return <CardLine card={item.opened} answer={item.answer} closed={!item.answer && item.state !== 'asking'} />;
      if (item.card?.kind === 'completion') return <CompletionCard {...item.card} isLatest={isLatest} />;
      return <ToolCard item={item} chatId={chatId} />;
    case 'changes':
      return <ChangesCard chatId={chatId} changes={item.changes} undone={item.undone} cheats={item.cheats} />;
    case 'ending':
      return <TurnEnd chatId={chatId} item={item} />;
    case 'attempt':
      return <AttemptVerdict build={item.build} attempt={item.attempt} />;
    case 'task':
      return <TaskEnding report={item.report} chatId={chatId} isLast={isLatest} />;
    case 'undo':
      return <UndoResult chatId={chatId} item={item} />;
    case 'undoDeclined':
      return (
        <Note look={{ icon: Undo2, tone: 'plain' }}>{t('feed.undoDeclined', { paths: item.paths.join(', ') })}</Note>
      );
  }
});

interface Props extends ShownChat {
  chatId: string;
  loadEarlier: () => void;
}

export function FeedList({ chatId, feed: { items, lastTyped }, log, loadEarlier }: Props): ReactNode {
  const { t } = useWords();
  const {
    draft: { text, reasoning, output },
    outputDropped,
    openedAt,
  } = log;
  // A message that an earlier page brings is not a new one.
  const newestMessage = lastTyped && lastTyped.index >= openedAt ? lastTyped.index : undefined;
  // The draft takes the key of the entry that it will become, so that nothing is drawn anew when it does.
  const index = nextIndex(log);
  const rows = useMemo<FeedItem[]>(
    () => (text || reasoning ? [...items, { kind: 'reply', key: String(index), index, text, reasoning }] : items),
    [items, index, text, reasoning],
  );
  const { frame, drawnRows, atEnd, goToEnd } = useFeedScroll(rows, newestMessage, loadEarlier);
  const commandOutput = useMemo(() => ({ text: output, dropped: outputDropped }), [output, outputDropped]);
  const lastTask = useMemo(() => items.findLast(({ kind }) => kind === 'task'), [items]);
  const lastClaim = useMemo(
    () => items.findLast((item) => item.kind === 'tool' && item.card?.kind === 'completion'),
    [items],
  );

  return (
    <CommandOutput value={commandOutput}>
      <div className="relative min-h-12 flex-1 [anchor-name:--feed]">
        <div
          ref={frame}
          role="region"
          aria-label={t('feed.label')}
          tabIndex={0}
          className="peer absolute inset-0 animate-settle overflow-y-auto scroll-gutters"
        >
          <div className="mx-auto max-w-feed px-2.5 pt-2">
            {drawnRows.map((item) => (
              <div key={item.key} data-row className="flow-root py-1.25">
                <FoldScope value={`${chatId}/${item.key}`}>
                  <ErrorBoundary>
                    <Item item={item} chatId={chatId} isLatest={item === lastTask || item === lastClaim} />
                  </ErrorBoundary>
                </FoldScope>
              </div>
            ))}
            <div className="min-h-10 pt-1 pb-3 [overflow-anchor:none]">
              <Activity chatId={chatId} />
            </div>
          </div>
        </div>
        <div className="pointer-events-none absolute inset-x-3 bottom-0 h-3 bg-linear-to-t from-canvas peer-focus-visible:hidden" />
        {!atEnd && (
          <IconButton
            size="md"
            variant="secondary"
            icon={ArrowDown}
            label={t('feed.toEnd')}
            onClick={goToEnd}
            className="absolute bottom-3 left-1/2 -translate-x-1/2 rounded-full! shadow-popup"
          />
        )}
      </div>
    </CommandOutput>
  );
}
