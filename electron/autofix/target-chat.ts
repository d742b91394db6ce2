import type { Chat } from '../chat/chat.ts';
import { postedKeys } from './posted-problems.ts';
import type { Situation } from './schedule.ts';
import type { AutofixServices } from './services.ts';

/** The chat that a task lands in, unless it gets a new one. A call from a terminal has no active chat. */
export function targetChat({ chats, global, attended }: AutofixServices): Chat | undefined {
  if (global.settings.autofixInNewChats || !attended) return undefined;
  const last = chats.summaries.find(({ origin }) => origin === 'user' || origin === 'autofix');
  if (!last || last.mode === 'plan' || (last.rigor ?? 'off') !== 'off') return undefined;
  // A turn that waits for a card is still open, and a chat has one turn at a time.
  return last.activity.kind === 'idle' ? chats.get(last.id) : undefined;
}

export function postedInTarget(services: AutofixServices): Situation['posted'] {
  const chat = targetChat(services);
  if (!chat) return undefined;
  const from = services.tasks.recall<number>(`forgiven:${chat.id}`) ?? 0;
  return { chatId: chat.id, keys: postedKeys(chat.log.events.slice(from)) };
}

/** The problems in this chat's messages so far, or before the entry `upTo`, may be posted again. */
export function forgivePosts({ chats, tasks }: AutofixServices, chatId: string, upTo?: number): void {
  tasks.remember(`forgiven:${chatId}`, upTo ?? chats.get(chatId).log.events.length);
}
