import { isDeepStrictEqual } from 'node:util';
import type { Failure } from '#shared/domain/failure.ts';
import type { ChatScope } from '../../chat/services.ts';

/** Tells the user in the chat, unless that chat has said the same before. */
export function noteOnce({ log }: ChatScope, failure: Failure): void {
  const said = log.events.some((event) => event.type === 'note' && isDeepStrictEqual(event.failure, failure));
  if (!said) log.append({ type: 'note', failure });
}

/** A subtask runs on its parent's terms. */
export function isSupervised(chat: ChatScope): boolean {
  return chat.supervisor !== undefined || (chat.parent !== undefined && isSupervised(chat.parent));
}
