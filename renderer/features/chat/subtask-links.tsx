import { ArrowRight, CornerLeftUp, Split } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ChatSummary } from '#shared/domain/chat.ts';
import { useWords } from '../../i18n/words.ts';
import { openChat } from '../../layout/navigation.ts';
import { Button } from '../../ui/button.tsx';
import { useProject, useProjectId } from '../projects/project-context.tsx';
import { CardFrame } from './card-frame.tsx';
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
  return (
    <CardFrame
      compact
      icon={Split}
      title={words.t('chat.subtask.asks')}
      text={chatTitle(subtask, words)}
      aside={
        <Button variant="primary" onClick={() => openChat(projectId, subtask.id)} className="self-center">
          {words.t('chat.subtask.answer')}
          <ArrowRight />
        </Button>
      }
    />
  );
}
