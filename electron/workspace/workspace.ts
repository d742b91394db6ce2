import path from 'node:path';
import { FailureError, messageOf, toFailure } from '#shared/domain/failure.ts';
import type { Checkpoints, Reach, ScannedDelta } from '../checkpoints/checkpoints.ts';
import { LINK } from '../checkpoints/modes.ts';
import { removeUnfinishedWrites } from '../platform/atomic-write.ts';
import { contentHash } from '../platform/content-hash.ts';
import { Emitter } from '../platform/emitter.ts';
import { relativeInside } from '../platform/paths.ts';
import { type DiskFile, readDiskFile, stampNow, topmostMissingFolder, waitUntilDistinct } from './disk.ts';
import { putOnDisk, readDiskEntry } from './disk-entry.ts';
import { WriteLease } from './lease.ts';
import type { Author, Ledger, LedgerEntry, Writer } from './ledger.ts';
import { type Observation, Observations, type Recovered } from './observations.ts';

export interface Sighting {
  path: string;
  before: string | null;
  after: string | null;
  changedAt: number;
}

export type Change = Sighting & { author: Author };

export interface WorkspaceOptions {
  root: string;
  ledger: Ledger;
  checkpoints: Checkpoints;
  /** Says who made a change that was none of ours. */
  attribute: (sighting: Sighting) => Author;
}

export interface Write {
  /** Absolute, or from the root. */
  file: string;
  /** Null deletes the file. */
  content: Uint8Array | null;
  expectedHash: string | null;
  executable?: boolean;
  /** `file` is meant itself, even if it is a link. With a `mode` it may become one, or change only its permissions. */
  literal?: { mode?: number };
}

/** Performs every write of ours, and records each change that it makes or sees. */
export class Workspace {
  readonly root: string;
  readonly ledger: Ledger;
  readonly lease = new WriteLease();
  readonly changed = new Emitter<Change[]>();
  readonly #checkpoints: Checkpoints;
  readonly #attribute: WorkspaceOptions['attribute'];
  /** Content hashes by path, as last seen or written. Null: we have deleted it, and no scan has said so yet. */
  readonly #files = new Map<string, string | null>();
  /** Ignored files that are followed all the same. */
  #named = new Set<string>();
  /** Until a full scan has been made, there is nothing to compare a file with. */
  #indexed = false;
  #firstScan?: Promise<void>;
  readonly #observations: Observations;
  readonly #inUse = new Set<{ changeSets: readonly string[] }>();

  constructor({ root, ledger, checkpoints, attribute }: WorkspaceOptions) {
    this.root = root;
    this.ledger = ledger;
    this.#checkpoints = checkpoints;
    this.#attribute = attribute;
    this.#observations = new Observations({
      root,
      ledger,
      take: () => this.#take(),
      compare: (before, after, reach) => checkpoints.compare(before, after, reach),
    });
  }

  /** The files that are not ignored, as last seen. */
  *files(): Generator<string> {
    for (const [name, hash] of this.#files) if (hash !== null) yield name;
  }

  /** Looks at the disk: everywhere, or only at `paths`. */
  async refresh(paths?: string[]): Promise<void> {
    if (paths && !this.#indexed) await this.#firstScan?.catch(() => undefined);
    if (paths && !this.#indexed) return;
    const scan = this.#checkpoints.scan(paths).then((deltas) => this.#absorb(deltas));
    if (!this.#indexed) this.#firstScan = scan;
    await scan;
    await this.#refreshNamed([...this.#named].filter((name) => paths?.includes(name) ?? true));
  }

  /** Follows these files even if the ignore files leave them out. */
  async follow(paths: readonly string[]): Promise<void> {
    const added = paths.filter((name) => !this.#named.has(name) && !this.#files.has(name));
    this.#named = new Set([...this.#named, ...added]);
    for (const name of added) {
      const file = await readDiskFile(path.resolve(this.root, name)).catch(() => null);
      if (file && file !== 'other') this.#files.set(name, file.hash);
    }
  }

  readVersion(hash: string): Promise<Uint8Array | undefined> {
    return this.#checkpoints.read(hash);
  }

  write(writer: Writer, write: Write): Promise<void> {
    const absolute = path.resolve(this.root, write.file);
    const name = relativeInside(this.root, absolute) ?? absolute;
    const after = write.content && contentHash(write.content);
    return this.#observations.around({ paths: [name], hash: after }, () => this.#write(writer, name, after, write));
  }

  /** For making or removing empty folders on the way to `paths`, which no observation must take for its writer's work. */
  changeFolders(paths: readonly string[], change: () => Promise<void>): Promise<void> {
    return this.#observations.around({ paths }, change);
  }

  /** For something that writes by itself. Until it ends, what changes is recorded as the writer's. */
  startObserving(writer: Writer, reach: Reach = 'sources'): Promise<Observation> {
    return this.#observations.start(writer, reach);
  }

  async observe<Value>(writer: Writer, run: () => Promise<Value>): Promise<Value> {
    const observation = await this.startObserving(writer);
    try {
      return await run();
    } finally {
      await observation.end();
    }
  }

  /** For a new holder of the project: records what was being observed when the last one was killed. */
  async recover(diedAt?: number): Promise<Recovered[]> {
    // Writes go one at a time, so only the last can have been cut short.
    const last = this.ledger.lastOwnPath();
    if (last !== undefined) await removeUnfinishedWrites(path.dirname(path.resolve(this.root, last)));
    return this.#observations.recover(diedAt);
  }

  /** Rejects if a clean-up has taken any of the change sets, and keeps it from them until `work` ends. */
  async using<Value>(changeSets: readonly string[], work: () => Promise<Value>): Promise<Value> {
    this.ledger.requireKept(changeSets);
    const use = { changeSets };
    this.#inUse.add(use);
    try {
      await this.#observations.catchUp();
      return await work();
    } finally {
      this.#inUse.delete(use);
    }
  }

  get inUse(): string[] {
    return [...this.#inUse].flatMap(({ changeSets }) => changeSets);
  }

  /** No write and no checkpoint overlaps `work`. */
  exclusively(work: () => Promise<void>): Promise<void> {
    return this.#observations.inTurn(work);
  }

  dispose(): void {
    this.#observations.dispose();
  }

  async #write(writer: Writer, name: string, after: string | null, write: Write): Promise<void> {
    const { content, expectedHash, executable, literal } = write;
    const absolute = path.resolve(this.root, name);
    const readExpected = async (): Promise<DiskFile | null> => {
      const present = await (literal ? readDiskEntry : readDiskFile)(absolute);
      if (present === 'other' || (present?.hash ?? null) !== expectedHash) {
        throw new FailureError('fileChanged', { path: name });
      }
      return present;
    };

    const present = await readExpected();
    const mode = content ? literal?.mode : undefined;
    const differs = after !== expectedHash || (mode === LINK) !== (present?.mode === LINK);
    if (!differs && (mode === undefined || mode === present?.mode)) return;
    if (differs && present && content) await waitUntilDistinct(present, content);
    // A save that we have not noticed yet must go into the ledger as the user's, before ours does.
    if (name !== absolute) await this.refresh([name]);
    await this.#checkpoint(async () => {
      if (!differs) return;
      if (present) await this.#checkpoints.save(present.content);
      if (content) await this.#checkpoints.save(content);
    });

    const entry: LedgerEntry = { ...writer, path: name, before: expectedHash, after };
    const createdFolder = content ? topmostMissingFolder(absolute) : undefined;
    // Recorded ahead, so that a crash cannot leave a write that undo does not know of.
    const modes = literal && { beforeMode: present?.mode, afterMode: mode };
    const id = await this.#checkpoint(async () =>
      this.ledger.record([{ ...entry, ...modes, wasExecutable: present?.executable, createdFolder }]),
    );
    const beforeCommit = async (): Promise<void> => {
      const stamp = stampNow(absolute);
      await readExpected();
      // From here to the rename nothing waits, so only a save within microseconds could be overwritten.
      if (stampNow(absolute) !== stamp) throw new FailureError('fileChanged', { path: name });
      this.#remember(name, mode === LINK ? null : after);
    };
    try {
      await putOnDisk(absolute, present, { content, mode, executable }, beforeCommit);
    } catch (error) {
      this.ledger.retract(id);
      if ((this.#files.get(name) ?? null) === after) this.#remember(name, expectedHash);
      throw error;
    }
    if (name === absolute) return;
    this.changed.emit([{ ...entry, changedAt: Date.now() }]);
    await this.refresh([name]);
  }

  async #take(): Promise<string> {
    const { id, changes } = await this.#checkpoint(() => this.#checkpoints.take());
    this.#absorb(changes);
    return id;
  }

  async #checkpoint<Value>(store: () => Promise<Value>): Promise<Value> {
    try {
      return await store();
    } catch (error) {
      if (toFailure(error).code === 'checkpointFailed') throw error;
      throw new FailureError('checkpointFailed', { detail: messageOf(error) });
    }
  }

  async #refreshNamed(names: string[]): Promise<void> {
    for (const name of names) {
      const file = await readDiskFile(path.resolve(this.root, name)).catch(() => null);
      if (file !== 'other') this.#absorb([{ path: name, before: null, after: file, changedAt: Date.now() }]);
    }
  }

  #remember(name: string, hash: string | null): void {
    if (!path.isAbsolute(name)) this.#files.set(name, hash);
  }

  #absorb(deltas: readonly ScannedDelta[]): void {
    const changes: Change[] = [];
    const observed = this.#observations.writer;
    for (const { path: name, changedAt, ...delta } of deltas) {
      // The scan alone knows a file that has ceased to be ignored.
      const before = this.#files.has(name) ? this.#files.get(name) : delta.before?.hash;
      const sighting = { path: name, before: before ?? null, after: delta.after?.hash ?? null, changedAt };
      if (sighting.after === null) this.#files.delete(name);
      else this.#files.set(name, sighting.after);
      if (sighting.before === sighting.after) continue;
      if (this.#indexed) changes.push({ ...sighting, author: observed?.author ?? this.#attribute(sighting) });
    }
    this.#indexed = true;
    if (changes.length === 0) return;
    if (!observed) this.ledger.record(changes);
    this.changed.emit(changes);
  }
}
