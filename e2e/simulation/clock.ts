import { setImmediate as drain } from 'node:timers/promises';

/** Before any real file's time, so that the checkpoints go by content and never by the real disk's stamps. */
export const EPOCH: number = Date.UTC(2001, 0, 1);

class Timer {
  at: number;
  readonly run: () => void;
  repeats = false;

  constructor(at: number, run: () => void) {
    this.at = at;
    this.run = run;
  }

  unref(): this {
    return this;
  }
}

/** The only source of events in a run. Between two of them the product has done all that it can, so order is exact. */
export class Clock {
  now: number = EPOCH;
  #timers: Timer[] = [];
  readonly #realWork: Promise<unknown>[] = [];

  /** Takes over the global timers and `Date.now`, for as long as the process lives. */
  install(): void {
    const cancel = (timer: unknown): void => this.cancel(timer);
    Date.now = () => this.now;
    Object.assign(globalThis, {
      setTimeout: (run: () => void, ms = 0) => this.after(ms, run),
      setImmediate: (run: () => void) => this.after(0, run),
      setInterval: (run: () => void, ms: number) => this.#every(ms, run),
      clearTimeout: cancel,
      clearInterval: cancel,
      clearImmediate: cancel,
    });
  }

  after(ms: number, run: () => void): object {
    return this.#add(new Timer(this.now + Math.max(0, ms), run));
  }

  cancel(timer: unknown): void {
    const index = this.#timers.indexOf(timer as Timer);
    if (index >= 0) this.#timers.splice(index, 1);
  }

  /** An abort cuts it short. */
  sleep(ms: number, signal?: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      const end = (): void => {
        this.cancel(timer);
        signal?.removeEventListener('abort', end);
        resolve();
      };
      const timer = this.after(signal?.aborted ? 0 : ms, end);
      signal?.addEventListener('abort', end);
    });
  }

  /** Time stands still until this has ended, however long it really takes. */
  instantly<Value>(work: Promise<Value>): Promise<Value> {
    this.#realWork.push(work.catch(() => undefined));
    return work;
  }

  /** Lets the product react to what has just happened. */
  async settle(): Promise<void> {
    do {
      if (this.#realWork.length > 0) await Promise.all(this.#realWork.splice(0));
      await drain();
    } while (this.#realWork.length > 0);
  }

  /** Runs the next event, if there is one. An interval alone keeps no run going. */
  async step(): Promise<boolean> {
    const timer = this.#timers.every(({ repeats }) => repeats) ? undefined : this.#timers.shift();
    if (!timer) return false;
    this.now = timer.at;
    timer.run();
    await this.settle();
    return true;
  }

  /** A crash: whatever waited for an event waits for ever. */
  dropAll(): void {
    this.#timers = [];
  }

  #every(ms: number, run: () => void): Timer {
    const timer = new Timer(this.now + ms, () => {
      // Of the beats in a long silence, only the last is played.
      timer.at = Math.max(timer.at + ms, (this.#timers.find(({ repeats }) => !repeats)?.at ?? 0) - ms);
      this.#add(timer);
      run();
    });
    timer.repeats = true;
    return this.#add(timer);
  }

  #add(timer: Timer): Timer {
    this.#timers.splice(this.#timers.findLastIndex(({ at }) => at <= timer.at) + 1, 0, timer);
    return timer;
  }
}
