import { randomUUID } from 'node:crypto';
import type { QueuedMessage } from '#shared/domain/chat.ts';
import { FailureError } from '#shared/domain/failure.ts';
import type { ChatLog } from './chat-log.ts';

export type Message = Omit<QueuedMessage, 'id'>;

export interface QueueHooks {
  mask(text: string): string;
  onChange(): void;
}

/** What the user sent while the chat was busy. It is stored with the chat's record, so keys are hidden on the way in. */
export class MessageQueue {
  readonly #log: ChatLog;
  readonly #hooks: QueueHooks;

  constructor(log: ChatLog, hooks: QueueHooks) {
    this.#log = log;
    this.#hooks = hooks;
  }

  add(message: Message): void {
    if (message.text === '' && !message.images) return;
    const text = this.#hooks.mask(message.text);
    const attached = message.attached && this.#hooks.mask(message.attached);
    this.#save([...this.#messages, { ...message, text, attached, id: randomUUID() }]);
  }

  takeFirst(): Message | undefined {
    const [first, ...rest] = this.#messages;
    if (first) this.#save(rest);
    return first;
  }

  edit(messageId: string, given: string): void {
    if (!this.#messages.some(({ id }) => id === messageId)) throw new FailureError('messageGone');
    const text = this.#hooks.mask(given);
    this.#save(this.#messages.map((message) => (message.id === messageId ? { ...message, text } : message)));
  }

  remove(messageId: string): void {
    this.#save(this.#messages.filter(({ id }) => id !== messageId));
  }

  get #messages(): QueuedMessage[] {
    return this.#log.record.queue;
  }

  #save(queue: QueuedMessage[]): void {
    this.#log.update({ queue });
    this.#hooks.onChange();
  }
}
