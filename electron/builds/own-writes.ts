import path from 'node:path';
import type { Sighting } from '../workspace/workspace.ts';

/**
 * No system says who wrote a file, so a build's output is told from the user's saves by habit: a job writes the same
 * file in every run, at about the same moment, and never between runs. Until that is seen, a change counts as a save.
 */

/** Runs in a row with the same timing. */
const REGULAR_RUNS = 3;
/** Runs in a row with any timing. This is what ends every loop. */
const ANY_RUNS = 6;
/** A deletion has no time of its own: it is dated when noticed. */
const DELETION_DELAY_MS = 300;
const MAX_PAUSE_MS = 30_000;
const REMEMBERED_RUNS = 4;

interface Run {
  startedAt: number;
  endedAt: number;
  cutShort: boolean;
  /** How long after the start each key first changed. */
  offsets: Map<string, number>;
  /** For each key, its offsets in the runs just before this one. */
  earlier: Map<string, number[]>;
}

export interface Judgement {
  author: 'user' | 'unknown' | 'build';
  /** A pause before the next run, in which a user who is still typing gives themselves away. */
  pauseMs: number;
}

const ANY_NEW_FILE = '*';

/** Files that come and go often have a new name each time. */
export function keysOf({ path: name, before, after }: Sighting): string[] {
  return before !== null && after !== null ? [name] : [name, `*${path.posix.extname(name)}`, ANY_NEW_FILE];
}

/** What programs write as they run, as opposed to what people edit. */
export function isDataFile(name: string): boolean {
  return /^(?:\.(?:json|txt|csv|tsv|xml|log|dat|bin|exe|out|tmp|cache|lock|info|\d+))?$/.test(path.posix.extname(name));
}

function isRegular(offsets: number[]): boolean {
  const last = offsets.slice(-REGULAR_RUNS);
  return last.length === REGULAR_RUNS && Math.max(...last) <= Math.min(...last) * 1.25 + 300;
}

export class OwnWrites {
  readonly #runs = new Map<string, Run[]>();
  readonly #savedByHand = new Set<string>();

  /** Returns the function that ends the run. */
  begin(job: string, now: number): (endedAt: number, cutShort: boolean) => void {
    const runs = this.#runs.get(job) ?? [];
    const previous = runs.at(-1);
    // A whole run that left a file alone ends the habit. One that was cut short may not have got that far.
    const earlier = new Map(previous?.cutShort ? previous.earlier : []);
    for (const [key, offset] of previous?.offsets ?? []) {
      earlier.set(key, [...(previous?.earlier.get(key) ?? []), offset].slice(-ANY_RUNS));
    }
    const run: Run = { startedAt: now, endedAt: Infinity, cutShort: false, offsets: new Map(), earlier };
    this.#runs.set(job, [...runs.slice(1 - REMEMBERED_RUNS), run]);
    return (endedAt, cutShort) => Object.assign(run, { endedAt, cutShort });
  }

  wasSavedByHand(name: string): boolean {
    return this.#savedByHand.has(name);
  }

  judge(sighting: Sighting): Judgement {
    const keys = keysOf(sighting);
    const { changedAt, after } = sighting;
    const grace = after === null ? DELETION_DELAY_MS : 0;
    const all = [...this.#runs.values()].flat();
    const during = all.filter((run) => run.startedAt <= changedAt && changedAt <= run.endedAt + grace);
    if (during.length === 0) {
      this.#savedByHand.add(sighting.path);
      for (const run of all) {
        for (const key of keys) {
          run.earlier.delete(key);
          run.offsets.delete(key);
        }
      }
      return { author: 'user', pauseMs: 0 };
    }

    let own = false;
    let pauseMs = 0;
    for (const run of during) {
      for (const key of keys) {
        const offset = run.offsets.get(key) ?? changedAt - run.startedAt;
        run.offsets.set(key, offset);
        const offsets = [...(run.earlier.get(key) ?? []), offset];
        const trusted = key !== ANY_NEW_FILE && !this.#savedByHand.has(sighting.path);
        own ||= offsets.length >= ANY_RUNS || (trusted && isRegular(offsets));
        if (offsets.length > 1) pauseMs = Math.max(pauseMs, Math.min(2 * offset, MAX_PAUSE_MS));
      }
    }
    return own ? { author: 'build', pauseMs: 0 } : { author: 'unknown', pauseMs };
  }
}
