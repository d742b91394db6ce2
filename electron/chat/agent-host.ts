import type { Mode } from '#shared/domain/approval.ts';
import type { ToolCard, TurnEnding } from '#shared/domain/chat.ts';
import type { AgentHost, EventOf } from '../engines/engine.ts';
import type { Action } from '../permissions/action.ts';
import { relativeInside } from '../platform/paths.ts';
import type { ToolContext } from '../tools/tool.ts';
import { rejectionOf, seekApproval } from './call-approval.ts';
import { cutMiddle } from './cut-middle.ts';
import { writeBanOf } from './equipment.ts';
import { type CallState, callsOfTurn } from './log-queries.ts';
import { type CallScope, MAX_OUTPUT_LENGTH, runCall } from './tool-calls.ts';
import type { WriteWatch } from './turn-writes.ts';

const STOPPED = 'The user has stopped the turn.';

/** One turn of an external agent: its cards, one at a time, and the watch on what it writes by itself. */
export class HostedAgent implements AgentHost {
  readonly chatId: string;
  readonly env: Record<string, string>;
  readonly context: ToolContext;
  readonly #scope: CallScope;
  /** Resolves when the open card is answered, or the turn stopped. */
  readonly #waitForAnswer: () => Promise<void>;
  #watch?: WriteWatch;
  #queue: Promise<unknown> = Promise.resolve();
  #ended = false;

  constructor(scope: CallScope, waitForAnswer: () => Promise<void>) {
    this.chatId = scope.chat.id;
    this.env = scope.services.env;
    this.context = scope.context;
    this.#scope = { ...scope, expires: true };
    this.#waitForAnswer = waitForAnswer;
  }

  get mode(): Mode {
    return this.#scope.chat.mode;
  }

  async start(): Promise<void> {
    await this.#scope.takeLease();
    this.#watch = await this.#scope.watchWrites();
  }

  /** The caller has aborted the scope's signal, so nothing in the queue still waits. */
  async end(): Promise<void> {
    this.#ended = true;
    await this.#inTurn(async () => this.#watch?.end());
  }

  /** What is written from now on is judged by the ban as it now stands. */
  followBan(): Promise<void> {
    return this.#inTurn(() => this.#followBan());
  }

  permit(callId: string, action: Action, preview?: ToolCard): Promise<string | undefined> {
    return this.#inTurn(async () => {
      for (;;) {
        const state = this.#state(callId);
        if (!state || this.context.signal.aborted) return STOPPED;
        const refusal =
          rejectionOf(state) ?? (await seekApproval(this.#scope, state, action, () => Promise.resolve(preview)));
        if (!refusal) return undefined;
        if (refusal === 'paused') {
          await this.#waitForAnswer();
          continue;
        }
        this.report({ type: 'tool.finished', callId, ...refusal });
        return refusal.output;
      }
    });
  }

  runTool(callId: string): Promise<{ result: EventOf<'tool.finished'>; ending?: TurnEnding }> {
    return this.#inTurn(async () => {
      // The tool may look at the files or lift the ban, so what was written up to now is settled first.
      await this.#renewWatch();
      let ending: TurnEnding | undefined;
      for (
        let state = this.#state(callId);
        state && !state.result && !this.context.signal.aborted;
        state = this.#state(callId)
      ) {
        const stop = await runCall(this.#scope, state);
        if (stop?.kind === 'paused') await this.#waitForAnswer();
        else ending = stop;
      }
      await this.#followBan();
      const stopped = { type: 'tool.finished', callId, status: 'interrupted', output: STOPPED } as const;
      return { result: this.#state(callId)?.result ?? stopped, ending };
    });
  }

  report(event: EventOf<'tool.started' | 'tool.finished'>): void {
    const { log } = this.#scope.chat;
    const state = this.#state(event.callId);
    if (!state || state.result) return;
    if (event.type === 'tool.finished')
      log.append({ ...event, output: cutMiddle(this.mask(event.output), MAX_OUTPUT_LENGTH) });
    else if (!state.started) log.append(event);
  }

  claim(file: string): void {
    const relative = relativeInside(this.context.root, file);
    if (relative) this.#watch?.claim(relative);
  }

  mask(text: string): string {
    return this.#scope.services.mask(text);
  }

  #state(callId: string): CallState | undefined {
    return this.#ended ? undefined : callsOfTurn(this.#scope.chat.log.events).find(({ call }) => call.id === callId);
  }

  async #followBan(): Promise<void> {
    const { chat, services } = this.#scope;
    if (this.#watch?.ban !== writeBanOf(chat, services)) await this.#renewWatch();
  }

  /** The new watch starts before the old one ends, so that no write falls between them. */
  async #renewWatch(): Promise<void> {
    const old = this.#watch;
    if (!old || this.#ended) return;
    this.#watch = await this.#scope.watchWrites();
    await old.end();
  }

  #inTurn<Value>(work: () => Promise<Value>): Promise<Value> {
    const result = this.#queue.then(work);
    this.#queue = result.catch(() => undefined);
    return result;
  }
}
