const PAUSE_FOR_SLOW_BUILDS_MS = 5000;
/** A tool that has changed no file for this long is waiting for something else, such as a commit message. */
const LONGEST_WAIT_FOR_TOOL_MS = 5000;
const POLL_MS = 25;

/** What is known of changes that are still to come. */
export interface Flux {
  /** When the oldest of the watcher's reports came that has not been looked into yet. */
  readonly unreadSince: number | undefined;
  /** Whether git or a package manager is in the middle of its work. */
  isToolWriting(): boolean;
}

export interface Pace {
  mayStart: boolean;
  slowMayStart: boolean;
  /** When to ask again. */
  wakeAt?: number;
}

/** When builds may start after a change. A burst of changes, however long, is to cost one run. */
export class Pacing {
  #debounceMs = 0;
  #lastChangeAt = 0;
  /** Set until the changes have paused. */
  #notBefore?: number;

  get waiting(): boolean {
    return this.#notBefore !== undefined;
  }

  noteChange(changedAt: number, debounceMs: number, pauseMs = 0): void {
    const now = Date.now();
    this.#debounceMs = debounceMs;
    // The debounce runs from the save itself, unless word of it came so late that more may be on the way.
    this.#lastChangeAt = Math.min(Math.max(changedAt, now - debounceMs / 3), now);
    this.#notBefore = this.#lastChangeAt + Math.max(debounceMs, pauseMs);
  }

  look(flux: Flux | undefined): Pace {
    const now = Date.now();
    const slowAt = this.#lastChangeAt + PAUSE_FOR_SLOW_BUILDS_MS;
    if (this.#notBefore !== undefined && now >= this.#notBefore) {
      const toolWrites = now < this.#lastChangeAt + LONGEST_WAIT_FOR_TOOL_MS && flux?.isToolWriting();
      // Later reports do not count, or a server that never stops writing its log would hold the builds up for ever.
      const moreIsReported = (flux?.unreadSince ?? Infinity) <= this.#notBefore;
      if (toolWrites) this.#notBefore = now + Math.max(this.#debounceMs, POLL_MS);
      else if (!moreIsReported) this.#notBefore = undefined;
    }
    const slowMayStart = now >= slowAt;
    if (this.#notBefore === undefined)
      return { mayStart: true, slowMayStart, ...(!slowMayStart && { wakeAt: slowAt }) };
    return { mayStart: false, slowMayStart, wakeAt: this.#notBefore > now ? this.#notBefore : now + POLL_MS };
  }
}
