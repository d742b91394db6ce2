import type { AssistantReply, ChatEvent, ContextUse } from '#shared/domain/chat.ts';
import type { ModelChoice } from '#shared/domain/models.ts';
import type { Turn } from '../engine.ts';
import { buildContext, latestCompaction, modelLabel } from './context.ts';
import { estimateTokens } from './prompt-size.ts';
import { ADAPTERS } from './providers.ts';
import { describeTool } from './tool-schemas.ts';
import { cutEvents, highestCap } from './trimming.ts';

/** The rest of the window is left for the reply, and for the error of an estimate. */
const USABLE_SHARE = 0.8;
/** After a refusal, as a share of the messages that were refused. */
const RETREAT = 0.6;
const LEAST_SPACE = 1000;
const LEAST_OUTPUT = 1024;
/** How far the server's count is believed when it lies above the estimate. */
const DENSEST = 2;

interface Fullness {
  /** For messages, in estimated tokens. Infinite while nothing is known of the window. */
  space: number;
  full: boolean;
}

/** How much of a chat one model has room for, by its settings, the price list and what its server has refused. */
export class ContextRoom {
  readonly #turn: Turn;
  readonly #choice: ModelChoice;
  #window: number | undefined;
  #ceiling = Infinity;

  constructor(turn: Turn, choice: ModelChoice, listed: number | undefined) {
    this.#turn = turn;
    this.#choice = choice;
    const learnt = turn.history().findLast((event) => this.#isOwn(event))?.context?.window;
    this.#window = choice.contextWindow ?? listed ?? learnt;
  }

  use(used: number): ContextUse {
    return { used, ...(this.#window !== undefined && { window: this.#window }) };
  }

  measure(events: readonly ChatEvent[]): number {
    return estimateTokens(buildContext(events, this.#choice));
  }

  overhead(): number {
    const { instructions, tools } = this.#turn;
    return estimateTokens([instructions, tools.map((tool) => describeTool(tool, this.#choice.provider))]);
  }

  fullness(): Fullness {
    if (this.#window === undefined && this.#ceiling === Infinity) return { space: Infinity, full: false };
    const messages = this.measure(this.#turn.history());
    const overhead = this.overhead();
    const counted = this.#counted();
    const usable = (this.#window ?? Infinity) * USABLE_SHARE;
    const density = Math.min(DENSEST, Math.max(1, counted / (overhead + messages)));
    const space = Math.max(LEAST_SPACE, Math.min(this.#ceiling, usable / density - overhead));
    // Where the instructions fill the window, a summary before every request would gain nothing.
    return { space, full: messages > space || (counted > usable && overhead < usable / 2) };
  }

  /** The log with the middle taken out of its longest texts, if it does not fit as it is. */
  fitted(space: number): readonly ChatEvent[] {
    const history = this.#turn.history();
    if (space === Infinity || this.measure(history) <= space) return history;
    const cut = (cap: number): ChatEvent[] => cutEvents(history, latestCompaction(history)?.keptFrom ?? 0, cap, space);
    return cut(highestCap(space, (cap) => this.measure(cut(cap)) <= space));
  }

  /** Some servers refuse a request whose prompt and cap together exceed the window. */
  outputCap(request: unknown): number {
    const { outputCap } = ADAPTERS[this.#choice.provider];
    if (this.#window === undefined) return outputCap;
    const left =
      this.#window - Math.max(estimateTokens(request), Math.min(this.#counted(), this.#window * USABLE_SHARE));
    return Math.min(outputCap, Math.max(LEAST_OUTPUT, Math.floor(left * USABLE_SHARE)));
  }

  /** The server found messages of this size too long, and may have named its window. */
  refused(messages: number, window: number | undefined): void {
    const isNews = window !== undefined && window < (this.#window ?? Infinity);
    if (isNews) this.#window = window;
    if (!isNews || !this.fullness().full) this.#ceiling = messages * RETREAT;
  }

  #isOwn(event: ChatEvent): event is AssistantReply {
    return event.type === 'assistant' && event.model === modelLabel(this.#choice);
  }

  /** The server's count for its latest reply, and an estimate of what has come since. Zero if there is none. */
  #counted(): number {
    const history = this.#turn.history();
    const at = history.findLastIndex(({ type }) => type === 'assistant' || type === 'context.compacted');
    const reply = history[at];
    if (!reply || !this.#isOwn(reply) || !reply.context) return 0;
    return reply.context.used + this.measure(history.slice(at)) - this.measure([reply]);
  }
}
