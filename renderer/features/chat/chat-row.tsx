import { Pencil } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import type { ChatSummary } from '#shared/domain/chat.ts';
import { request } from '../../connection/request.ts';
import { CLOCK } from '../../i18n/duration.ts';
import { useWords } from '../../i18n/words.ts';
import { openChat } from '../../layout/navigation.ts';
import { IconButton } from '../../ui/button.tsx';
import { isComposing, isPlainEnter } from '../../ui/keys.ts';
import { useProjectId } from '../projects/project-context.tsx';
import { ChatIcon, chatTitle } from './chat-label.tsx';

const LONGEST_TITLE = 200;
const INDENT_PX = 14;

/** Enter or leaving the field keeps the name, and Esc drops it. */
function TitleField({ chat, onClose }: { chat: ChatSummary; onClose: (byKey: boolean) => void }): ReactNode {
  const { t } = useWords();
  const projectId = useProjectId();
  const field = useRef<HTMLInputElement>(null);
  const closed = useRef(false);
  useEffect(() => {
    field.current?.focus();
    field.current?.select();
  }, []);

  function close(typed: string, byKey: boolean): void {
    if (closed.current) return;
    closed.current = true;
    const title = typed.trim();
    if (title && title !== chat.title) void request('chat.rename', { projectId, chatId: chat.id, title });
    onClose(byKey);
  }

  return (
    <input
      ref={field}
      aria-label={t('chat.title')}
      defaultValue={chat.title}
      maxLength={LONGEST_TITLE}
      onBlur={({ target }) => close(target.value, false)}
      onKeyDown={(event) => {
        if (isPlainEnter(event)) close(event.currentTarget.value, true);
        else if (event.key === 'Escape' && !isComposing(event)) close('', true);
        else return;
        // Neither the row that takes the focus nor a drawer around it is meant.
        event.preventDefault();
        event.stopPropagation();
      }}
      className="block h-7.5 w-full rounded-md bg-canvas px-2"
    />
  );
}

export function ChatListRow({
  chat,
  depth,
  current,
}: {
  chat: ChatSummary;
  depth: number;
  current: boolean;
}): ReactNode {
  const words = useWords();
  const projectId = useProjectId();
  const button = useRef<HTMLButtonElement>(null);
  const [renaming, setRenaming] = useState(false);
  const title = chatTitle(chat, words);

  function endRenaming(byKey: boolean): void {
    if (!byKey) return setRenaming(false);
    flushSync(() => setRenaming(false));
    button.current?.focus();
  }

  if (renaming) return <TitleField chat={chat} onClose={endRenaming} />;
  return (
    <div className="group relative rounded-md hover:bg-hover">
      <button
        ref={button}
        type="button"
        title={title}
        data-row
        aria-current={current}
        aria-keyshortcuts="F2"
        onClick={() => openChat(projectId, chat.id)}
        onDoubleClick={() => setRenaming(true)}
        onKeyDown={({ key }) => key === 'F2' && setRenaming(true)}
        className="flex h-7.5 w-full items-center gap-2 rounded-md px-2 text-left text-muted aria-[current=true]:bg-selected aria-[current=true]:text-ink"
      >
        <span style={{ marginLeft: depth * INDENT_PX }} className="flex">
          <ChatIcon chat={chat} />
        </span>
        <span className="flex-1 truncate">{title}</span>
        <span className="shrink-0 text-xs text-faint tabular-nums group-hover:opacity-0 group-has-focus-visible:opacity-0 [@media(hover:none)]:mr-6">
          {new Date(chat.updatedAt).toLocaleTimeString(words.language, CLOCK)}
        </span>
      </button>
      <IconButton
        icon={Pencil}
        label={words.t('chat.rename')}
        shortcut="F2"
        tabIndex={-1}
        onClick={() => setRenaming(true)}
        className="absolute top-0.75 right-1 on-row-hover"
      />
    </div>
  );
}
