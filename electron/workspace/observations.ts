import type { FileDelta } from '../checkpoints/checkpoints.ts';
import type { Ledger, Writer } from './ledger.ts';

/** A time in which something of ours writes by itself. */
export interface Observation {
  /** It has reported that it wrote this file (from the root), so that change is not in doubt. */
  claim(path: string): void;
  /** Records what has changed. */
  end(): Promise<void>;
}

export interface ObservationSources {
  ledger: Ledger;
  take(): Promise<string>;
  compare(before: string, after: string): Promise<FileDelta[]>;
}

interface Observed {
  writer: Writer;
  claimed: Set<string>;
}

/** Finds what commands and external agents write, by comparing checkpoints. The innermost observation gets a change. */
export class Observations {
  readonly #sources: ObservationSources;
  #stack: Observed[] = [];
  #since = '';
  #queue: Promise<unknown> = Promise.resolve();

  constructor(sources: ObservationSources) {
    this.#sources = sources;
  }

  get writer(): Writer | undefined {
    return this.#stack.at(-1)?.writer;
  }

  start(writer: Writer): Promise<Observation> {
    const observed: Observed = { writer, claimed: new Set() };
    const leave = (): void => {
      this.#stack = this.#stack.filter((other) => other !== observed);
    };
    return this.#inTurn(async () => {
      await this.#record();
      this.#stack.push(observed);
      return {
        claim: (path) => void observed.claimed.add(path),
        end: () => this.#inTurn(() => this.#record().finally(leave)),
      };
    });
  }

  /** Keeps a write that records itself apart from what is observed around it. */
  around(path: string, hash: string | null, write: () => Promise<void>): Promise<void> {
    return this.#inTurn(async () => {
      if (this.#stack.length === 0) return write();
      await this.#record();
      await write();
      await this.#record({ path, hash });
    });
  }

  async #record(written?: { path: string; hash: string | null }): Promise<void> {
    const sources = this.#sources;
    const observed = this.#stack.at(-1);
    const now = await sources.take();
    if (observed) {
      const entries = (await sources.compare(this.#since, now)).map(({ path, before, after }) => ({
        ...observed.writer,
        path,
        before: path === written?.path ? written.hash : (before?.hash ?? null),
        after: after?.hash ?? null,
        wasExecutable: before?.executable,
        unsure: !observed.claimed.has(path),
      }));
      sources.ledger.record(entries.filter(({ before, after }) => before !== after));
    }
    this.#since = now;
  }

  #inTurn<Value>(work: () => Promise<Value>): Promise<Value> {
    const result = this.#queue.then(work);
    this.#queue = result.catch(() => undefined);
    return result;
  }
}
