import { memo, type ReactNode } from 'react';
import type { ChatSummary } from '#shared/domain/chat.ts';
import { request } from '../../connection/request.ts';
import { draftKey } from '../../layout/layout-store.ts';
import { LoadFailure, Loading } from '../../ui/empty-state.tsx';
import { ErrorBoundary } from '../../ui/error-boundary.tsx';
import { PlanBar } from '../plan/plan-bar.tsx';
import { WaitingCard } from '../plan/waiting-card.tsx';
import { useProject } from '../projects/project-context.tsx';
import { RigorBar } from '../rigor/rigor-bar.tsx';
import { ChatControls } from './chat-controls.tsx';
import { askingSubtask } from './chat-family.ts';
import { ChatIntro } from './chat-intro.tsx';
import type { Feed } from './feed/derive-feed.ts';
import { FeedList } from './feed/feed-list.tsx';
import { Activity } from './feed/turn-state.tsx';
import { ChatFoot, MessageBox } from './message-box.tsx';
import { Queue } from './queue.tsx';
import { ParentLink, SubtaskAsks } from './subtask-links.tsx';
import { useChatLog } from './use-chat-log.ts';
import { ApprovalCard, UndoCard } from './waiting-cards.tsx';

/** The head and the foot are memoized, since they have no part in a reply that streams. */
const Head = memo(function Head({ chat }: { chat: ChatSummary }): ReactNode {
  return (
    <ErrorBoundary>
      {chat.parentId && <ParentLink chat={chat} />}
      <PlanBar chat={chat} />
      <RigorBar chat={chat} />
    </ErrorBoundary>
  );
});

const Foot = memo(function Foot({ chat, feed, busy }: { chat: ChatSummary; feed?: Feed; busy: boolean }): ReactNode {
  const { id: projectId, chats } = useProject();
  const chatId = chat.id;
  const target = { projectId, chatId };
  // The turn's card and an undo's wait for different things, so neither stands behind the other.
  const card = feed?.waiting.find(({ type }) => type !== 'undo.requested');
  const undo = feed?.waiting.find((open) => open.type === 'undo.requested');
  const subtask = askingSubtask(chat, chats);
  const cards = (
    <>
      {undo && (
        <ErrorBoundary key={undo.requestId}>
          <UndoCard chatId={chatId} card={undo} />
        </ErrorBoundary>
      )}
      {card?.type === 'approval.requested' && (
        <ErrorBoundary key={`${card.callId}/${card.actionId}`}>
          <ApprovalCard chatId={chatId} card={card} />
        </ErrorBoundary>
      )}
      {card?.type === 'card.opened' && (
        <ErrorBoundary key={card.callId}>
          <WaitingCard chatId={chatId} callId={card.callId} card={card.card} />
        </ErrorBoundary>
      )}
      {subtask && <SubtaskAsks subtask={subtask} />}
    </>
  );
  return (
    <ChatFoot cards={cards}>
      <Queue chat={chat} />
      <MessageBox
        draftKey={draftKey(projectId, chatId)}
        lastMessage={feed?.lastTyped?.text}
        onSend={async (message) => (await request('chat.send', { ...target, ...message })) !== null}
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
  );
});

export function ChatView({ chatId }: { chatId: string }): ReactNode {
  const {
    id: projectId,
    chats,
    autofix: { status },
  } = useProject();
  const { shown, failure, reload, loadEarlier } = useChatLog(projectId, chatId);
  const chat = chats.find(({ id }) => id === chatId);
  // A question about an undo may wait outside any turn, and then there is nothing to stop.
  const onlyAsksUndo = chat?.activity.kind === 'waitingForAnswer' && !shown?.feed.turnIsOpen;
  // Between its turns an autofix task leaves the chat idle, and can still be stopped.
  const busy =
    (chat && chat.activity.kind !== 'idle' && !onlyAsksUndo) || ('chatId' in status && status.chatId === chatId);
  const started = shown !== undefined && shown.feed.items.length > 0;

  function body(): ReactNode {
    if (failure) return <LoadFailure failure={failure} onRetry={reload} />;
    if (!shown) return <Loading />;
    if (started) return <FeedList key={shown.log.openedAt} chatId={chatId} {...shown} loadEarlier={loadEarlier} />;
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
      {chat && started && <Head chat={chat} />}
      <ErrorBoundary>{body()}</ErrorBoundary>
      <ErrorBoundary>{chat && <Foot chat={chat} feed={shown?.feed} busy={busy} />}</ErrorBoundary>
    </>
  );
}
