import { type ReactNode, useMemo } from 'react';
import { request } from '../../connection/request.ts';
import { draftKey } from '../../layout/layout-store.ts';
import { LoadFailure, Loading } from '../../ui/empty-state.tsx';
import { ErrorBoundary } from '../../ui/error-boundary.tsx';
import { useProject } from '../projects/project-context.tsx';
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
  const [card] = waiting;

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
      <ErrorBoundary>{body()}</ErrorBoundary>
      {chat && (
        <ChatFoot>
          {card?.type === 'approval.requested' && <ApprovalCard key={card.callId} chatId={chatId} card={card} />}
          {card?.type === 'undo.requested' && <UndoCard key={card.requestId} chatId={chatId} card={card} />}
          <Queue chat={chat} />
          <MessageBox
            draftKey={draftKey(projectId, chatId)}
            mode={chat.mode}
            usage={chat.usage}
            onMode={(mode) => void request('chat.setMode', { ...target, mode })}
            onSend={async (text) => (await request('chat.send', { ...target, text })) !== null}
            onStop={busy ? () => request('chat.stop', target) : undefined}
          />
        </ChatFoot>
      )}
    </>
  );
}
