import type { NeedsYou } from '#shared/domain/autofix.ts';
import type { Chat } from '../chat/chat.ts';
import { openTurn } from '../chat/log-queries.ts';
import type { AutofixServices } from './services.ts';

function holdsUpAutofix({ workspace }: AutofixServices, chat: Chat): boolean {
  const { activity, queue } = chat.summary;
  if (queue.length > 0) return true;
  if (activity.kind !== 'waitingForAnswer') return chat.working || activity.kind !== 'idle';
  // A turn that stopped at a card halfway through its edits has more to make. After a restart it holds no lease.
  const turnId = openTurn(chat.log.events)?.message.turnId;
  return turnId !== undefined && workspace.ledger.byPath([turnId]).size > 0;
}

export function isAnyChatBusy(services: AutofixServices): boolean {
  return services.chats.all.some((chat) => holdsUpAutofix(services, chat));
}

/** Until these are answered, the files may hold what was not meant to stay. */
export function waitingUndos({ chats }: AutofixServices): NeedsYou[] {
  return chats.all
    .filter((chat) => chat.undoWaits)
    .map(({ id, summary }) => ({ build: summary.title, reason: { code: 'taskUndoWaiting' }, chatId: id }));
}
