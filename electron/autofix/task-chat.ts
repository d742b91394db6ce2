import type { Failure } from '#shared/domain/failure.ts';
import type { Chat } from '../chat/chat.ts';
import { exceededLimit } from './budget.ts';
import type { AutofixServices } from './services.ts';

const CARD_TIMEOUT_MS = 10 * 60_000;
const NOBODY_ANSWERED = 'Nobody answered in time. Do without it.';

/** The chat of a running task: it keeps the task's budget, and does not let a card wait for ever. */
export class TaskChat {
  readonly chat: Chat;
  readonly #services: AutofixServices;
  readonly #startedAt = Date.now();
  readonly #disposers: (() => void)[];
  #tokens = 0;
  #cardTimer?: NodeJS.Timeout;

  constructor(services: AutofixServices, build: string, cancel: () => void) {
    const chat = services.chats.create({ title: build, origin: 'autofix' });
    this.chat = chat;
    this.#services = services;
    this.#disposers = [
      chat.logged.on((logged) => {
        if (logged.type !== 'chat.appended') return;
        const { event } = logged.entry;
        clearTimeout(this.#cardTimer);
        if (event.type === 'approval.requested') {
          this.#cardTimer = setTimeout(() => chat.answer(event.callId, 'reject', NOBODY_ANSWERED), CARD_TIMEOUT_MS);
        }
        if (event.type === 'assistant') {
          const tokens = event.usage.inputTokens + event.usage.outputTokens;
          this.#tokens += tokens;
          services.global.addAutofixTokens(tokens);
        }
      }),
      chat.supervise({ mode: 'auto', limitReached: () => this.limitReached(), cancel }),
    ];
  }

  limitReached(): Failure | undefined {
    const { global } = this.#services;
    const spent = {
      tokens: this.#tokens,
      tokensToday: global.autofixTokensToday(),
      elapsedMs: Date.now() - this.#startedAt,
    };
    return exceededLimit(spent, global.settings);
  }

  /** Hands the chat over to the user. */
  dispose(): void {
    clearTimeout(this.#cardTimer);
    for (const dispose of this.#disposers) dispose();
  }
}
