import { CornerLeftUp } from 'lucide-react';
import type { ReactNode } from 'react';
import { useWords } from '../../i18n/words.ts';
import { openChat } from '../../layout/navigation.ts';
import { Button } from '../../ui/button.tsx';
import { useProject } from '../projects/project-context.tsx';
import { chatTitle } from './chat-label.tsx';

/** In a tab that belongs to a chat: which one, and the way back to it. */
export function ChatLink({ chatId }: { chatId: string }): ReactNode {
  const words = useWords();
  const { id: projectId, chats } = useProject();
  const title = chatTitle(
    chats.find(({ id }) => id === chatId),
    words,
  );
  return (
    <Button
      size="sm"
      variant="ghost"
      icon={CornerLeftUp}
      aria-label={`${words.t('chat.open')}: ${title}`}
      onClick={() => openChat(projectId, chatId)}
      className="max-w-1/3"
    >
      <span className="truncate">{title}</span>
    </Button>
  );
}
