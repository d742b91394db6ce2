import { addUsage, type ContextUse, NO_USAGE, type Usage } from '#shared/domain/chat.ts';
import { countOf, recordOf } from './loose-json.ts';

const CHARACTERS_PER_TOKEN = 4;

function usageIn(reported: unknown): Usage | undefined {
  const { inputTokens, outputTokens, totalTokens, cachedReadTokens } = recordOf(reported);
  const output = countOf(outputTokens);
  // Some leave cached tokens out of the input, and none out of the total.
  const input = Math.max(countOf(inputTokens), countOf(totalTokens) - output);
  const cachedTokens = Math.min(input, countOf(cachedReadTokens));
  if (input + output === 0) return undefined;
  return { inputTokens: input, outputTokens: output, requests: 1, ...(cachedTokens > 0 && { cachedTokens }) };
}

/**
 * What an agent spends. Most say so only when they have finished, or never, and a budget must hold before that. So each
 * request that can be seen is estimated, and the agent's own figures are used wherever they come in time.
 */
export class UsageMeter {
  context?: ContextUse;
  /** In US dollars, of the whole session. */
  sessionCost = 0;
  #unlogged = NO_USAGE;
  #ofPrompt = NO_USAGE;
  #contextCharacters = 0;
  #writtenCharacters = 0;
  #reportsRequests = false;

  /** Text that went to the agent's model. */
  read(text: string): void {
    this.#contextCharacters += text.length;
  }

  wrote(text: string): void {
    this.#writtenCharacters += text.length;
  }

  /** The agent's model has evidently answered once more. */
  estimateRequest(): void {
    if (!this.#reportsRequests) {
      const inputTokens = this.context?.used ?? Math.ceil(this.#contextCharacters / CHARACTERS_PER_TOKEN);
      this.#add({ inputTokens, outputTokens: Math.ceil(this.#writtenCharacters / CHARACTERS_PER_TOKEN), requests: 1 });
    }
    this.#contextCharacters += this.#writtenCharacters;
    this.#writtenCharacters = 0;
  }

  /** Answers whether it was a report. */
  reportRequest(reported: unknown): boolean {
    const usage = usageIn(reported);
    if (!usage) return false;
    this.#reportsRequests = true;
    this.#add(usage);
    this.context = { ...this.context, used: usage.inputTokens + usage.outputTokens };
    return true;
  }

  reportContext(used: number, size: number, cost?: { amount: number; currency: string } | null): void {
    if (countOf(used) > 0) this.context = { used: countOf(used), ...(countOf(size) > 0 && { window: countOf(size) }) };
    if (cost?.currency !== 'USD' || !(cost.amount >= 0)) return;
    // An agent that was started anew may count from zero again.
    const spent = cost.amount >= this.sessionCost ? cost.amount - this.sessionCost : cost.amount;
    this.sessionCost = cost.amount;
    if (spent > 0) this.#add({ ...NO_USAGE, cost: spent });
  }

  /** `reported` is the agent's figure for the whole prompt, if it has one. */
  endPrompt(reported?: unknown): void {
    const total = this.#reportsRequests ? undefined : usageIn(reported);
    const beyond = (key: 'inputTokens' | 'outputTokens'): number =>
      Math.max(0, (total?.[key] ?? 0) - this.#ofPrompt[key]);
    if (total) this.#add({ ...total, inputTokens: beyond('inputTokens'), outputTokens: beyond('outputTokens') });
    else this.estimateRequest();
    this.#ofPrompt = NO_USAGE;
    this.#writtenCharacters = 0;
  }

  /** What has been spent since the last call. */
  take(): Usage {
    const usage = this.#unlogged;
    this.#unlogged = NO_USAGE;
    return usage;
  }

  #add(usage: Usage): void {
    this.#unlogged = addUsage(this.#unlogged, usage);
    this.#ofPrompt = addUsage(this.#ofPrompt, usage);
  }
}
