import { addUsage, type ChatEvent, NO_USAGE, type Usage } from '#shared/domain/chat.ts';
import type { Failure } from '#shared/domain/failure.ts';
import type { Chat } from '../chat/chat.ts';
import { openCard } from '../chat/log-queries.ts';
import type { Supervisor } from '../chat/services.ts';
import { exceededLimit } from './budget.ts';
import type { AutofixServices } from './services.ts';

const NOBODY_ANSWERED = 'Nobody answered in time. Do without it.';

const tokensOf = ({ inputTokens, outputTokens }: Usage): number => inputTokens + outputTokens;

/** A chat while a task or a prompt build runs in it: it keeps the budget, and does not let a card wait for ever. */
export class TaskChat {
  readonly chat: Chat;
  /** Since it was taken over. The chat may have had a life before. */
  usage: Usage = NO_USAGE;
  readonly #services: AutofixServices;
  readonly #startedAt = Date.now();
  readonly #disposers: (() => void)[];
  #cardTimer?: NodeJS.Timeout;

  constructor(services: AutofixServices, chat: Chat, terms: Omit<Supervisor, 'mode' | 'limitReached'>) {
    this.chat = chat;
    this.#services = services;
    this.#disposers = [
      chat.logged.on((logged) => logged.type === 'chat.appended' && this.#note(logged.entry.event)),
      chat.supervise({ ...terms, mode: 'auto', limitReached: () => this.limitReached() }),
    ];
  }

  limitReached(): Failure | undefined {
    const { global } = this.#services;
    const spent = {
      tokens: tokensOf(this.usage),
      cost: this.usage.cost ?? 0,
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

  #note(event: ChatEvent): void {
    const { global } = this.#services;
    if ('usage' in event && event.usage) {
      this.usage = addUsage(this.usage, event.usage);
      global.addAutofixTokens(tokensOf(event.usage));
    }
    if (event.type !== 'approval.requested') return;
    clearTimeout(this.#cardTimer);
    this.#cardTimer = setTimeout(() => {
      const card = openCard(this.chat.log.events);
      if (card?.type === 'approval.requested') this.chat.answer(card.callId, 'reject', NOBODY_ANSWERED);
    }, global.settings.cardMinutes * 60_000);
  }
}
