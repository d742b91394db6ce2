import type { Change } from '../workspace/workspace.ts';
import { isDataFile, keysOf } from './own-writes.ts';

/** How many lives in a row a file has to change at the same age of the process. A person is never that regular. */
const LIVES = { data: 3, source: 6 };

function isRegular(ages: number[], count: number): boolean {
  const last = ages.slice(-count);
  return last.length === count && Math.max(...last) <= Math.min(...last) * 1.1 + 500;
}

/** Tells a server's own writes from saves, so that it does not restart itself for ever. The builds still see both. */
export class RestartCauses {
  #startedAt = 0;
  #earlier = new Map<string, number[]>();
  /** By key: the age of the process at the first change, in this life and in those just before it. */
  #ages = new Map<string, number[]>();

  begin(now: number): void {
    this.#startedAt = now;
    this.#earlier = this.#ages;
    this.#ages = new Map();
  }

  isOwn(change: Change): boolean {
    if (change.author !== 'user' && change.author !== 'unknown') return false;
    const data = isDataFile(change.path);
    const verdicts = keysOf(change).map((key) => {
      const known = this.#ages.get(key);
      const ages =
        known ?? [...(this.#earlier.get(key) ?? []), change.changedAt - this.#startedAt].slice(-LIVES.source);
      this.#ages.set(key, ages);
      // Of a source file, only the one change that came on time is passed over.
      return data ? isRegular(ages, LIVES.data) : !known && isRegular(ages, LIVES.source);
    });
    return verdicts.includes(true);
  }
}
