import { Check, Clock, Image, Pencil, X } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react';
import type { ChatSummary, QueuedMessage } from '#shared/domain/chat.ts';
import { request } from '../../connection/request.ts';
import { useWords } from '../../i18n/words.ts';
import { changeDraft, draftKey } from '../../layout/layout-store.ts';
import { IconButton } from '../../ui/button.tsx';
import { isComposing, isPlainEnter } from '../../ui/keys.ts';
import { showToast } from '../../ui/toasts.tsx';
import { useProjectId } from '../projects/project-context.tsx';
import { focusMessageBox } from './message-box.tsx';

interface RowProps {
  chatId: string;
  message: QueuedMessage;
}

function Editor({ chatId, message, onClose }: RowProps & { onClose: () => void }): ReactNode {
  const { t } = useWords();
  const projectId = useProjectId();
  const [text, setText] = useState(message.text);
  const field = useRef<HTMLTextAreaElement>(null);
  const closed = useRef(false);

  /** The message's turn came, or the tab went, in the middle of the edit. */
  const rescue = useEffectEvent(() => {
    if (closed.current || !text.trim() || text.trim() === message.text) return;
    changeDraft(draftKey(projectId, chatId), (typed) => [typed, text].filter(Boolean).join('\n'));
    showToast({ tone: 'plain', text: t('chat.editRescued') });
    focusMessageBox();
  });

  useEffect(() => {
    field.current?.focus();
    field.current?.setSelectionRange(field.current.value.length, field.current.value.length);
    return () => rescue();
  }, []);

  function close(): void {
    closed.current = true;
    onClose();
    focusMessageBox();
  }

  async function save(): Promise<void> {
    if (text.trim() && (await request('chat.editQueued', { projectId, chatId, messageId: message.id, text }))) close();
  }

  return (
    <>
      <textarea
        ref={field}
        aria-label={t('chat.queuedText')}
        value={text}
        onChange={({ target }) => setText(target.value)}
        onKeyDown={(event) => {
          if (isPlainEnter(event)) void save();
          else if (event.key === 'Escape' && !isComposing(event)) close();
          else return;
          event.preventDefault();
        }}
        className="my-1 -ml-1.5 field-sizing-content max-h-24 min-w-0 flex-1 resize-none rounded-md border border-line-strong bg-canvas px-1.25 -outline-offset-1 py-0.5"
      />
      <IconButton icon={Check} label={t('common.save')} shortcut="Enter" disabled={!text.trim()} onClick={save} />
      <IconButton icon={X} label={t('common.cancel')} shortcut="Esc" onClick={close} />
    </>
  );
}

function Row({ chatId, message }: RowProps): ReactNode {
  const { t } = useWords();
  const projectId = useProjectId();
  const [editing, setEditing] = useState(false);
  const count = message.images?.length ?? 0;

  async function remove(): Promise<void> {
    if (await request('chat.unqueue', { projectId, chatId, messageId: message.id })) focusMessageBox();
  }

  return (
    <li className="flex min-h-8 items-center gap-1 pr-1 pl-3">
      <Clock className="mr-2 text-faint" />
      {editing ? (
        <Editor chatId={chatId} message={message} onClose={() => setEditing(false)} />
      ) : (
        <>
          <span className="flex-1 truncate">{message.text}</span>
          {count > 0 && (
            <span className="flex shrink-0 items-center gap-1 px-1 text-sm text-faint">
              <Image />
              {t('chat.images.count', { count })}
            </span>
          )}
          <span className="shrink-0 px-1 text-sm text-faint">{t('chat.queued')}</span>
          <IconButton icon={Pencil} label={t('chat.editQueued')} onClick={() => setEditing(true)} />
          <IconButton icon={X} label={t('chat.removeQueued')} onClick={remove} />
        </>
      )}
    </li>
  );
}

export function Queue({ chat: { id: chatId, queue } }: { chat: ChatSummary }): ReactNode {
  const { t } = useWords();
  return (
    queue.length > 0 && (
      <ul
        aria-label={t('chat.queue')}
        className="max-h-28 shrink-0 divide-y overflow-y-auto rounded-lg border bg-panel"
      >
        {queue.map((message) => (
          <Row key={message.id} chatId={chatId} message={message} />
        ))}
      </ul>
    )
  );
}
