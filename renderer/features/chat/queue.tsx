import { Clock, Pencil, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ChatSummary, QueuedMessage } from '#shared/domain/chat.ts';
import { request } from '../../connection/request.ts';
import { useWords } from '../../i18n/words.ts';
import { changeDraft, draftKey } from '../../layout/layout-store.ts';
import { IconButton } from '../../ui/button.tsx';
import { useProjectId } from '../projects/project-context.tsx';

import { focusMessageBox } from './message-box.tsx';

export function Queue({ chat: { id: chatId, queue } }: { chat: ChatSummary }): ReactNode {
  const { t } = useWords();
  const projectId = useProjectId();
  const remove = ({ id: messageId }: QueuedMessage) => request('chat.unqueue', { projectId, chatId, messageId });

  async function takeBack(message: QueuedMessage): Promise<void> {
    if (!(await remove(message))) return;
    changeDraft(draftKey(projectId, chatId), (typed) => [typed, message.text].filter(Boolean).join('\n'));
    focusMessageBox();
  }

  return (
    queue.length > 0 && (
      <ul aria-label={t('chat.queue')} className="max-h-28 divide-y overflow-y-auto rounded-lg border bg-panel">
        {queue.map((message) => (
          <li key={message.id} className="flex h-8 items-center gap-1 pr-1 pl-3">
            <Clock className="mr-1 text-faint" />
            <span className="flex-1 truncate">{message.text}</span>
            <span className="shrink-0 px-1 text-sm text-faint">{t('chat.queued')}</span>
            <IconButton icon={Pencil} label={t('chat.editQueued')} onClick={() => takeBack(message)} />
            <IconButton icon={X} label={t('chat.removeQueued')} onClick={() => remove(message)} />
          </li>
        ))}
      </ul>
    )
  );
}
