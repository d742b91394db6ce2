import type { ChatActivity, TurnEnding } from '#shared/domain/chat.ts';
import { type TurnOptions, TurnRunner } from './turn-runner.ts';

export interface DriverHooks {
  /** The driver of the subtask that the open turn waits for. */
  subtask(): TurnDriver | undefined;
  onChange(): void;
  /** After each step. */
  onRest(): void;
}

/**
 * idle ── open ──▶ advancing ── card ──▶ paused ── answer ──▶ advancing ── ending ──▶ idle
 *
 * Runs the steps of a chat's turns one after another, whatever order stops and answers come in.
 */
export class TurnDriver {
  readonly #hooks: DriverHooks;
  #turn?: TurnRunner;
  /** Set unless the turn is paused. */
  #advancing?: Promise<void>;
  #activity: ChatActivity = { kind: 'idle' };

  constructor(hooks: DriverHooks) {
    this.#hooks = hooks;
  }

  get turn(): TurnRunner | undefined {
    return this.#turn;
  }

  get working(): boolean {
    return this.#advancing !== undefined;
  }

  get activity(): ChatActivity {
    return this.#activity;
  }

  open(options: Omit<TurnOptions, 'onActivity'>): TurnRunner {
    this.#turn = new TurnRunner({ ...options, onActivity: (activity) => this.show(activity) });
    return this.#turn;
  }

  advance(): void {
    this.#onTurn(async (turn) => {
      const stop = await turn.advance();
      if (stop.kind === 'paused') this.show(turn.waiting);
      else await this.end(stop);
    });
  }

  /** An answer is in the log. */
  resume(): void {
    if (!this.#turn?.deliverAnswer()) this.advance();
  }

  async stop(): Promise<void> {
    this.#turn?.abort();
    // Also behind a step that is under way: it may be past its last look at the signal, and about to pause.
    this.#onTurn(() => this.end({ kind: 'stopped' }));
    await this.#advancing;
  }

  async end(ending: TurnEnding): Promise<void> {
    try {
      this.#turn?.abort();
      await this.#hooks.subtask()?.stop();
      await this.#turn?.end(ending);
    } finally {
      this.#turn = undefined;
      this.show({ kind: 'idle' });
    }
  }

  run(step: () => Promise<void>): void {
    const advancing: Promise<void> = (this.#advancing ?? Promise.resolve())
      .then(step)
      .catch(() => {
        // The log cannot be written, so there is nowhere to say so. The next start closes the turn as interrupted.
      })
      .then(() => {
        if (this.#advancing === advancing) this.#advancing = undefined;
        this.#hooks.onRest();
        this.#hooks.onChange();
      });
    this.#advancing = advancing;
  }

  show(activity: ChatActivity): void {
    if (activity === this.#activity) return;
    this.#activity = activity;
    this.#hooks.onChange();
  }

  /** The turn may have ended by the time that the step is due. */
  #onTurn(step: (turn: TurnRunner) => Promise<void>): void {
    const turn = this.#turn;
    if (turn) this.run(async () => (turn === this.#turn ? step(turn) : undefined));
  }
}
