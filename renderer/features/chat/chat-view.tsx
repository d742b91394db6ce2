import { type ReactNode, useMemo } from 'react';
import { request } from '../../connection/request.ts';
import { draftKey } from '../../layout/layout-store.ts';
import { LoadFailure, Loading } from '../../ui/empty-state.tsx';
import { ErrorBoundary } from '../../ui/error-boundary.tsx';
import { PlanBar } from '../plan/plan-bar.tsx';
import { WaitingCard } from '../plan/waiting-card.tsx';
import { useProject } from '../projects/project-context.tsx';
import { RigorBar } from '../rigor/rigor-bar.tsx';
import { ChatControls } from './chat-controls.tsx';
import { ChatIntro } from './chat-intro.tsx';
import { deriveFeed } from './feed/derive-feed.ts';
import { FeedList } from './feed/feed-list.tsx';
import { Activity } from './feed/turn-state.tsx';
import { ChatFoot, MessageBox } from './message-box.tsx';
import { Queue } from './queue.tsx';
import { useChatLog } from './use-chat-log.ts';
import { ApprovalCard, UndoCard } from './waiting-cards.tsx';

export function ChatView({ chatId }: { chatId: string }): ReactNode {
  const {
    id: projectId,
    chats,
    autofix: { status },
  } = useProject();
  const { log, failure, reload } = useChatLog(projectId, chatId);
  const entries = log?.entries;
  const { items, waiting } = useMemo(() => deriveFeed(entries ?? []), [entries]);
  const chat = chats.find(({ id }) => id === chatId);
  const target = { projectId, chatId };
  // A question about an undo waits outside any turn, so there is nothing to stop.
  const onlyAsksUndo =
    chat?.activity.kind === 'waitingForAnswer' && waiting.every(({ type }) => type === 'undo.requested');
  // Between its turns an autofix task leaves the chat idle, and can still be stopped.
  const busy =
    (chat && chat.activity.kind !== 'idle' && !onlyAsksUndo) || ('chatId' in status && status.chatId === chatId);
  // The turn's card and an undo's wait for different things, so neither stands behind the other.
  const card = waiting.find(({ type }) => type !== 'undo.requested');
  const undo = waiting.find((open) => open.type === 'undo.requested');

  function body(): ReactNode {
    if (failure) return <LoadFailure failure={failure} onRetry={reload} />;
    if (!log) return <Loading />;
    if (items.length > 0) return <FeedList chatId={chatId} items={items} log={log} />;
    return busy ? (
      <div className="mx-auto w-full max-w-feed flex-1 p-4">
        <Activity chatId={chatId} />
      </div>
    ) : (
      <ChatIntro />
    );
  }

  return (
    <>
      {chat && items.length > 0 && (
        <ErrorBoundary>
          <PlanBar chat={chat} />
          <RigorBar chat={chat} />
        </ErrorBoundary>
      )}
      <ErrorBoundary>{body()}</ErrorBoundary>
      {chat && (
        <ChatFoot>
          {undo && <UndoCard key={undo.requestId} chatId={chatId} card={undo} />}
          {card?.type === 'approval.requested' && <ApprovalCard key={card.callId} chatId={chatId} card={card} />}
          {card?.type === 'card.opened' && (
            <ErrorBoundary key={card.callId}>
              <WaitingCard chatId={chatId} callId={card.callId} card={card.card} />
            </ErrorBoundary>
          )}
          <Queue chat={chat} />
          <MessageBox
            draftKey={draftKey(projectId, chatId)}
            onSend={async (text) => (await request('chat.send', { ...target, text })) !== null}
            onStop={busy ? () => request('chat.stop', target) : undefined}
          >
            <ChatControls
              chat={chat}
              mode={chat.mode}
              options={chat}
              onMode={(mode) => void request('chat.setMode', { ...target, mode })}
              onOptions={(change) => void request('chat.configure', { ...target, ...change })}
            />
          </MessageBox>
        </ChatFoot>
      )}
    </>
  );
}
