import { Search, SquarePen } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import type { ChatSummary } from '#shared/domain/chat.ts';
import { useQuery } from '../../connection/request.ts';
import { useWords, type Words } from '../../i18n/words.ts';
import { openTab, useTabs } from '../../layout/navigation.ts';
import { frontTab, NEW_CHAT } from '../../layout/tabs.ts';
import { IconButton } from '../../ui/button.tsx';
import { LongList } from '../../ui/long-list.tsx';
import { holdsEveryWord } from '../../ui/matching.ts';
import { useProject } from '../projects/project-context.tsx';
import { arrangeChats } from './chat-family.ts';
import { chatTitle } from './chat-label.tsx';
import { ChatListRow } from './chat-row.tsx';

const LONGEST_QUERY = 500;

function dayOf(time: number, { t, language }: Words): string {
  const date = new Date(time);
  const today = new Date();
  const yesterday = new Date(today.getFullYear(), today.getMonth(), today.getDate() - 1);
  if (date.toDateString() === today.toDateString()) return t('chat.today');
  if (date.toDateString() === yesterday.toDateString()) return t('chat.yesterday');
  const year = date.getFullYear() === today.getFullYear() ? undefined : 'numeric';
  return date.toLocaleDateString(language, { year, month: 'long', day: 'numeric' });
}

export function ChatList(): ReactNode {
  const words = useWords();
  const { t } = words;
  const { id: projectId, chats } = useProject();
  const front = frontTab(useTabs(projectId));
  const [typed, setTyped] = useState('');
  const query = typed.trim();
  const { value: found, failure } = useQuery(
    'chat.search',
    query ? { projectId, query } : null,
    String(chats[0]?.updatedAt),
  );
  const shown = useMemo(() => {
    const ids = new Set(found);
    // The word "Autofix" in a title is the window's own, so the engine cannot find it.
    const isTitled = (chat: ChatSummary) => holdsEveryWord(chatTitle(chat, words), query);
    return arrangeChats(found ? chats.filter((chat) => ids.has(chat.id) || isTitled(chat)) : chats);
  }, [chats, found, query, words]);

  return (
    <section aria-label={t('chat.chats')} className="flex min-h-0 flex-1 flex-col">
      <div className="flex h-10 shrink-0 items-center justify-between pr-3 pl-4">
        <h2 className="text-sm font-semibold text-muted">{t('chat.chats')}</h2>
        <IconButton icon={SquarePen} label={t('chat.new')} onClick={() => openTab(projectId, NEW_CHAT)} />
      </div>
      {chats.length > 0 && (
        <div className="relative -mt-1 px-2 pb-1">
          <Search className="pointer-events-none absolute top-1.75 left-4 text-faint" />
          <input
            type="search"
            aria-label={t('chat.search')}
            placeholder={t('chat.search')}
            maxLength={LONGEST_QUERY}
            value={typed}
            onChange={({ target }) => setTyped(target.value)}
            className="h-7 w-full rounded-md border bg-canvas pr-1.5 pl-7.25 -outline-offset-1 [&::-webkit-search-cancel-button]:hidden"
          />
        </div>
      )}
      {failure || shown.length === 0 ? (
        <p className={chats.length > 0 ? 'px-4 pt-2 text-sm text-faint' : '-mt-1 px-4 text-sm text-faint'}>
          {failure ? words.failure(failure) : t(query ? 'chat.noneFound' : 'chat.noneYet')}
        </p>
      ) : (
        <LongList
          data={shown}
          computeItemKey={(_, { chat }) => chat.id}
          itemContent={(index, { chat, depth, activeAt }) => {
            const day = dayOf(activeAt, words);
            const above = shown[index - 1];
            return (
              <div className="px-2 pb-px">
                {(!above || dayOf(above.activeAt, words) !== day) && (
                  <h3 className="px-2 pt-2 pb-1 text-xs font-medium text-faint">{day}</h3>
                )}
                <ChatListRow chat={chat} depth={depth} current={front.kind === 'chat' && front.chatId === chat.id} />
              </div>
            );
          }}
        />
      )}
    </section>
  );
}
