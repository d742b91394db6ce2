import type { TurnEnding } from '#shared/domain/chat.ts';
import { whenAborted } from '../../platform/within.ts';
import type { Turn } from '../engine.ts';

const CHECK_MS = 250;
/** A command may run for so many times longer than a model may think, with nothing to report. */
export const PATIENCE_WHILE_RUNNING = 6;

/** Decides how an agent's turn ends when the agent does not: by a stop, a budget, or its silence. The first reason holds. */
export class Watchdog implements Disposable {
  /** When the agent last sent anything. */
  heardAt: number = performance.now();
  /** How long it may be silent now. */
  patienceMs: () => number = () => Infinity;
  /** The ending after that. */
  onSilence?: (seconds: number) => TurnEnding;
  readonly #turn: Turn;
  readonly #over = new AbortController();
  readonly #timer = setInterval(() => this.check(), CHECK_MS);
  readonly #stop = (): void => this.end({ kind: 'stopped' });
  #ending?: TurnEnding;

  constructor(turn: Turn) {
    this.#turn = turn;
    turn.signal.addEventListener('abort', this.#stop);
    if (turn.signal.aborted) this.#stop();
    this.check();
  }

  get over(): AbortSignal {
    return this.#over.signal;
  }

  get ending(): TurnEnding | undefined {
    return this.#ending;
  }

  hear(): void {
    this.heardAt = performance.now();
  }

  end(ending: TurnEnding): void {
    this.#ending ??= ending;
    this.#over.abort();
  }

  check(): void {
    if (this.#ending) return;
    const limit = this.#turn.limitReached();
    const patienceMs = this.patienceMs();
    if (limit) this.end({ kind: 'limit', failure: limit });
    else if (patienceMs === Infinity) this.hear();
    else if (this.onSilence && performance.now() - this.heardAt > patienceMs)
      this.end(this.onSilence(patienceMs / 1000));
  }

  /** Resolves to the ending of `work`, unless another comes first. */
  async race(work: Promise<TurnEnding>): Promise<TurnEnding> {
    const own = await Promise.race([work, whenAborted(this.over)]);
    const ending = this.#ending ?? own ?? { kind: 'stopped' };
    this.end(ending);
    return ending;
  }

  [Symbol.dispose](): void {
    clearInterval(this.#timer);
    this.#turn.signal.removeEventListener('abort', this.#stop);
  }
}
