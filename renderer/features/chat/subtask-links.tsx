import { ArrowRight, CircleAlert, CornerLeftUp } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ChatSummary } from '#shared/domain/chat.ts';
import { useWords } from '../../i18n/words.ts';
import { openChat } from '../../layout/navigation.ts';
import { Button } from '../../ui/button.tsx';
import { useProject, useProjectId } from '../projects/project-context.tsx';
import { chatTitle } from './chat-label.tsx';

/** Above a subtask or a review: the way back. */
export function ParentLink({ chat: { parentId, origin } }: { chat: ChatSummary }): ReactNode {
  const words = useWords();
  const { id: projectId, chats } = useProject();
  const parent = chats.find(({ id }) => id === parentId);
  return (
    parent && (
      <button
        type="button"
        onClick={() => openChat(projectId, parent.id)}
        className="flex h-8 shrink-0 items-center gap-2 border-b bg-panel px-3.5 text-sm text-muted hover:text-ink"
      >
        <CornerLeftUp className="text-faint" />
        <span className="truncate">
          {words.t(origin === 'critic' ? 'chat.reviewOf' : 'chat.subtask.of', { title: chatTitle(parent, words) })}
        </span>
      </button>
    )
  );
}

/** Stands where the parent's own card would, since the parent cannot go on either. */
export function SubtaskAsks({ subtask }: { subtask: ChatSummary }): ReactNode {
  const words = useWords();
  const projectId = useProjectId();
  const title = words.t('chat.subtask.asks');
  return (
    <section
      aria-label={title}
      className="flex shrink-0 items-center gap-2 rounded-xl border border-accent-ink/50 bg-raised px-3 py-2.5 shadow-card"
    >
      <CircleAlert className="mt-0.5 size-4 self-start text-warn" />
      <div role="alert" className="min-w-0 flex-1">
        <h2 className="font-semibold">{title}</h2>
        <p className="truncate text-sm text-muted">{chatTitle(subtask, words)}</p>
      </div>
      <Button variant="primary" onClick={() => openChat(projectId, subtask.id)}>
        {words.t('chat.subtask.answer')}
        <ArrowRight />
      </Button>
    </section>
  );
}
