import { FailureError, toFailure } from '#shared/domain/failure.ts';
import type { FileDelta, Reach } from '../checkpoints/checkpoints.ts';
import { oneAtATime } from '../platform/one-at-a-time.ts';
import type { Ledger, LedgerEntry, Writer } from './ledger.ts';
import { changedAt, entryOf, type OwnWrite, without } from './observed-entries.ts';
import type { Span } from './open-work.ts';

const HEARTBEAT_MS = 1000;
/** A time of death further than this from the last beat is that of some later process. */
const MOST_SILENCE_MS = 30_000;
/** A command that ignores the hang-up lives about this long after us. */
const LINGERING_MS = 3000;

/** A time in which something of ours writes by itself. */
export interface Observation {
  /** What changed in a way that checkpoints cannot take back. Only known with the reach `everything`. */
  readonly outOfReach: ReadonlySet<string>;
  /** It has reported that it wrote this file (from the root), so that change is not in doubt. */
  claim(path: string): void;
  /** Records what has changed. */
  end(): Promise<void>;
}

/** An observation that never ended, now recorded. */
export interface Recovered {
  changeSet: string;
  outOfReach: string[];
  /** These changed when the writer was dead already, so they are the user's. */
  later: string[];
}

export interface ObservationSources {
  root: string;
  ledger: Ledger;
  take(): Promise<string>;
  compare(before: string, after: string, reach: Reach): Promise<FileDelta[]>;
}

interface Observed {
  writer: Writer;
  reach: Reach;
  claimed: Set<string>;
  outOfReach: Set<string>;
}

/** Finds what commands and external agents write, by comparing checkpoints. The innermost observation gets a change. */
export class Observations {
  /** No write and no checkpoint overlaps the work. */
  readonly inTurn = oneAtATime();
  readonly #sources: ObservationSources;
  #stack: Observed[] = [];
  /** Set while the stack is not empty. */
  #span?: { id: number; since: string };
  /** Those made since the span began. */
  #ownWrites: OwnWrite[] = [];
  /** An observation has ended with no checkpoint, and its span waits for one. */
  #abandoned = false;
  #heartbeat?: NodeJS.Timeout;

  constructor(sources: ObservationSources) {
    this.#sources = sources;
  }

  get writer(): Writer | undefined {
    return this.#stack.at(-1)?.writer;
  }

  start(writer: Writer, reach: Reach): Promise<Observation> {
    const observed: Observed = { writer, reach, claimed: new Set(), outOfReach: new Set() };
    return this.inTurn(async () => {
      if (this.#abandoned) await this.#recover();
      await this.#record([...this.#stack, observed]);
      return {
        outOfReach: observed.outOfReach,
        claim: (path) => void observed.claimed.add(path),
        end: () => this.inTurn(() => this.#end(observed)),
      };
    });
  }

  /** Keeps a write that records itself apart from what is observed around it. */
  around(own: OwnWrite, write: () => Promise<void>): Promise<void> {
    return this.inTurn(async () => {
      await this.#catchUp();
      if (this.#stack.length === 0) return write();
      await this.#record(this.#stack);
      await write();
      this.#ownWrites.push(own);
      // The write has happened and is in the ledger. The next checkpoint takes it out just as well.
      await this.#record(this.#stack).catch(() => undefined);
    });
  }

  /** Records the observations that a killed process left open. */
  recover(diedAt?: number): Promise<Recovered[]> {
    return this.inTurn(() => this.#recover(diedAt));
  }

  /** Records those that ended with no checkpoint, if one can be taken now. */
  async catchUp(): Promise<void> {
    if (this.#abandoned) await this.inTurn(() => this.#catchUp());
  }

  dispose(): void {
    clearInterval(this.#heartbeat);
    this.#heartbeat = undefined;
  }

  async #end(observed: Observed): Promise<void> {
    if (!this.#stack.includes(observed)) return;
    this.#beat();
    const rest = this.#stack.filter((other) => other !== observed);
    try {
      await this.#record(rest);
    } catch (error) {
      this.#abandoned ||= rest.length === 0;
      this.#enter(rest, rest.length === 0 ? undefined : this.#span);
      throw new FailureError('changesUnrecorded', { detail: toFailure(error).params?.detail ?? String(error) });
    }
  }

  /** Closes the span, and opens one for the innermost of `next`. */
  async #record(next: Observed[]): Promise<void> {
    const sources = this.#sources;
    const { root, ledger } = sources;
    const [observed, span] = [this.#stack.at(-1), this.#span];
    const now = await sources.take();
    let entries: LedgerEntry[] = [];
    if (observed && span) {
      for (const delta of await sources.compare(span.since, now, observed.reach)) {
        if (delta.outOfReach) observed.outOfReach.add(delta.path);
        else entries.push({ ...entryOf(root, observed.writer, delta), unsure: !observed.claimed.has(delta.path) });
      }
      for (const own of this.#ownWrites) {
        entries = entries.flatMap((entry) => without(own, entry));
        for (const path of own.paths) observed.outOfReach.delete(path);
      }
    }
    const inner = next.at(-1);
    const id = ledger.atomically(() => {
      ledger.record(entries);
      if (span) ledger.openWork.closeSpan(span.id);
      return inner && ledger.openWork.openSpan({ ...inner.writer, reach: inner.reach, since: now });
    });
    this.#ownWrites = [];
    this.#enter(next, id === undefined ? undefined : { id, since: now });
  }

  #enter(stack: Observed[], span?: { id: number; since: string }): void {
    this.#stack = stack;
    this.#span = span;
    if (span) this.#heartbeat ??= setInterval(() => this.#beat(), HEARTBEAT_MS).unref();
    else {
      this.#ownWrites = [];
      this.dispose();
    }
  }

  #beat(): void {
    try {
      if (this.#span) this.#sources.ledger.openWork.markAlive(this.#span.id);
    } catch {
      // After a crash, more is then taken for the user's, and left alone.
    }
  }

  async #catchUp(): Promise<void> {
    if (this.#abandoned) await this.#recover().catch(() => undefined);
  }

  async #recover(diedAt?: number): Promise<Recovered[]> {
    const spans = this.#sources.ledger.openWork.spans().filter(({ id }) => id !== this.#span?.id);
    this.#abandoned = spans.length > 0;
    const recovered: Recovered[] = [];
    for (const span of spans) recovered.push(await this.#recoverSpan(span, diedAt));
    this.#abandoned = false;
    return recovered;
  }

  async #recoverSpan({ id, author, changeSet, reach, since, aliveAt }: Span, diedAt = Infinity): Promise<Recovered> {
    const sources = this.#sources;
    const { root, ledger } = sources;
    const deltas = await sources.compare(since, await sources.take(), reach).catch((error: unknown) => {
      // The store was deleted meanwhile.
      if (toFailure(error).code === 'notFound') return [];
      throw error;
    });
    const recovered: Recovered = { changeSet, outOfReach: [], later: [] };
    const entries: LedgerEntry[] = [];
    const end = diedAt < aliveAt + MOST_SILENCE_MS ? Math.max(aliveAt, diedAt) : aliveAt + HEARTBEAT_MS;
    for (const delta of deltas) {
      const at = await changedAt(root, delta.path);
      const late = at > end + LINGERING_MS;
      // File times move in ticks. Within the last one, a file that was there before gets the benefit of the doubt.
      const undated = delta.before && delta.after ? at >= end : at > end;
      if (delta.outOfReach) {
        if (!late) recovered.outOfReach.push(delta.path);
      } else if (late && delta.after) recovered.later.push(delta.path);
      else entries.push({ ...entryOf(root, { author, changeSet } as Writer, delta), undated });
    }
    ledger.atomically(() => {
      ledger.record(entries);
      ledger.openWork.closeSpan(id);
    });
    return recovered;
  }
}
