import type { Mode } from '#shared/domain/approval.ts';
import type { ToolCard, TurnEnding } from '#shared/domain/chat.ts';
import type { AgentHost, EventOf } from '../engines/engine.ts';
import type { Action } from '../permissions/action.ts';
import { Emitter } from '../platform/emitter.ts';
import { oneAtATime } from '../platform/one-at-a-time.ts';
import { relativeInside } from '../platform/paths.ts';
import type { ToolContext } from '../tools/tool.ts';
import { type Refusal, rejectionOf, seekApproval } from './call-approval.ts';
import { cutMiddle } from './cut-middle.ts';
import { writeBanOf } from './equipment.ts';
import { type CallState, callsOfTurn } from './log-queries.ts';
import { type CallScope, MAX_OUTPUT_LENGTH, runCall } from './tool-calls.ts';
import type { WriteWatch } from './turn-writes.ts';

const STOPPED = 'The user has stopped the turn.';
const ALREADY_OVER = 'This call has ended already.';

/**
 * One turn of an external agent: its cards, one at a time, and the watch on what it writes by itself. There is a
 * checkpoint on each side of an edit that it announces, so that the user's saves to the same file stay theirs.
 */
export class HostedAgent implements AgentHost {
  readonly chatId: string;
  readonly env: Record<string, string>;
  readonly context: ToolContext;
  readonly #scope: CallScope;
  /** Resolves when the open card is answered, or the turn stopped. */
  readonly #waitForAnswer: () => Promise<void>;
  readonly #callEnded = new Emitter();
  /** By call: the file that it may write and has not finished with. */
  readonly #permitted = new Map<string, string>();
  /** Reported since the last renewal of the watch began. */
  #claimed = new Set<string>();
  #watch?: WriteWatch;
  readonly #inTurn = oneAtATime();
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
    return this.#inTurn(async () => {
      await this.#followBan();
      await this.#scope.tools();
    });
  }

  permit(callId: string, action: Action, preview?: ToolCard): Promise<string | undefined> {
    return this.#inTurn(async () => {
      for (;;) {
        const state = this.#state(callId);
        if (!state || this.context.signal.aborted) return STOPPED;
        // The agent has given the call up, and a card for it could never be answered.
        if (state.result) return state.result.status === 'ok' ? ALREADY_OVER : state.result.output || ALREADY_OVER;
        const refusal =
          this.#criticRefusal() ??
          rejectionOf(state) ??
          (await seekApproval(this.#scope, state, action, () => Promise.resolve(preview)));
        if (!refusal) return this.#expectWrite(callId, action).then(() => undefined);
        if (refusal !== 'paused') {
          this.report({ type: 'tool.finished', callId, ...refusal });
          return refusal.output;
        }
        const givenUp = this.#callEnded.until(() => this.#state(callId)?.result !== undefined, this.context.signal);
        await Promise.race([this.#waitForAnswer(), givenUp.catch(() => undefined)]);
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
      // The tool may have changed the mode or the stage, and with it the tools and the instructions.
      if (!this.#ended) await this.#scope.tools();
      const stopped = { type: 'tool.finished', callId, status: 'interrupted', output: STOPPED } as const;
      return { result: this.#state(callId)?.result ?? stopped, ending };
    });
  }

  report(event: EventOf<'tool.started' | 'tool.finished'>): void {
    const { log } = this.#scope.chat;
    const state = this.#state(event.callId);
    if (!state || state.result) return;
    if (event.type === 'tool.started') {
      if (!state.started) log.append(event);
      return;
    }
    log.append({ ...event, output: cutMiddle(this.mask(event.output), MAX_OUTPUT_LENGTH) });
    this.#callEnded.emit();
    // What has been recorded can be undone even after a crash.
    const wrote = this.#permitted.delete(event.callId) || this.#claimed.size > 0 || event.card?.kind === 'command';
    if (!wrote) return;
    // A checkpoint that fails here fails again at the turn's end, where it is reported.
    this.#inTurn(() => this.#renewWatch()).catch(() => undefined);
  }

  claim(file: string): void {
    const relative = relativeInside(this.context.root, file);
    if (!relative) return;
    this.#claimed.add(relative);
    this.#watch?.claim(relative);
  }

  mask(text: string): string {
    return this.#scope.services.mask(text);
  }

  /** Nobody watches a critic, and no saved rule may let it look at the disk, which holds the newer version. */
  #criticRefusal(): Refusal | undefined {
    const { log, supervisor } = this.#scope.chat;
    const ban = log.record.origin === 'critic' ? supervisor?.writeBan : undefined;
    return ban === undefined ? undefined : { status: 'refused', output: ban };
  }

  #state(callId: string): CallState | undefined {
    return this.#ended ? undefined : callsOfTurn(this.#scope.chat.log.events).find(({ call }) => call.id === callId);
  }

  async #expectWrite(callId: string, action: Action): Promise<void> {
    const file = action.kind === 'write' ? action.path.relative : undefined;
    if (!file || this.#permitted.has(callId)) return;
    await this.#renewWatch();
    if (this.#state(callId)?.result) return;
    this.#permitted.set(callId, file);
    this.#watch?.claim(file);
  }

  async #followBan(): Promise<void> {
    const { chat, services } = this.#scope;
    if (this.#watch?.ban !== writeBanOf(chat, services)) await this.#renewWatch();
  }

  /** The new watch starts before the old one ends, so that no write falls between them. */
  async #renewWatch(): Promise<void> {
    const old = this.#watch;
    if (!old || this.#ended) return;
    this.#claimed = new Set();
    this.#watch = await this.#scope.watchWrites();
    for (const file of [...this.#claimed, ...this.#permitted.values()]) this.#watch.claim(file);
    await old.end();
  }
}
