import type { ChatEvent } from '#shared/domain/chat.ts';
import type { Chat } from '../chat/chat.ts';

/** When the user last saved, which is where the quiet time starts. */
export class LastSave {
  at = 0;

  note(): void {
    this.at = Date.now();
  }

  forget(): void {
    this.at = 0;
  }

  /** Whoever hands the work to an agent is not editing, unless they have saved since. */
  noteChatEvent(chat: Chat, event: ChatEvent): void {
    if (event.type !== 'turn.ended' || event.changes.files.length === 0) return;
    const opening = chat.log.entries.findLast((entry) => entry.event.type === 'user');
    if (opening?.event.type === 'user' && opening.event.from === 'user' && this.at <= opening.at) this.forget();
  }
}
