import { realpathSync } from 'node:fs';
import path from 'node:path';
import { FailureError } from '#shared/domain/failure.ts';
import { contentHash } from '../platform/content-hash.ts';
import type { Checkpoints, FileDelta, Needed, Reach, ScannedDelta, StoreUpkeep } from './checkpoints.ts';
import { compareTrees } from './compare-trees.ts';
import { diffFolders } from './diff-folders.ts';
import { LARGEST_STORED_FILE, readFileState, readLinkState } from './file-state.ts';
import type { FileState, FolderState } from './folder-state.ts';
import { encodeIndex, readIndex } from './index-file.ts';
import { ObjectStore } from './object-store.ts';
import { readOuterRules } from './outer-rules.ts';
import { type StoredFile, Trees } from './trees.ts';
import { type Scope, scopeOf, type UnreadFile, Walk } from './walk.ts';

export interface CheckpointOptions {
  root: string;
  storeFolder: string;
  /** Never walked, should it lie in the project. */
  dataFolder: string;
}

const FILE_LIMIT = 200_000;
/** Of a folder that has just been hidden from checkpoints. */
const REVEALED_FILE_LIMIT = 2000;
const FILES_WORTH_A_PACK = 100;
/** The index is written when a crash would otherwise cost reading this share of the files again. */
const UNSAVED_SHARE = 0.02;

/** The worker's side. It blocks its thread, and takes one call at a time. */
export class CheckpointStore implements Checkpoints, StoreUpkeep {
  readonly #options: CheckpointOptions;
  readonly #fileLimit: number;
  readonly #indexFile: string;
  readonly #objects: ObjectStore;
  readonly #trees: Trees;
  /** From the last run, until the first scan. */
  #saved: FolderState | undefined;
  /** What the caller has been told. A call that fails leaves it as it was, so the next one reports the same changes. */
  #current: FolderState | undefined;
  #latestId?: string;
  #unsavedFiles = 0;

  constructor(options: CheckpointOptions, fileLimit: number = FILE_LIMIT) {
    this.#options = options;
    this.#fileLimit = fileLimit;
    this.#indexFile = path.join(options.storeFolder, 'file-index');
    const saved = readIndex(this.#indexFile);
    this.#saved = saved?.root;
    this.#objects = new ObjectStore(options.storeFolder, saved?.objectSizes);
    this.#trees = new Trees(this.#objects);
  }

  async scan(paths?: string[]): Promise<ScannedDelta[]> {
    const { state, unread } = this.#look(paths && this.#current ? scopeOf(paths) : 'all', false);
    for (const file of unread) readInto(file);
    return this.#advanceTo(state);
  }

  async take(): Promise<{ id: string; changes: ScannedDelta[] }> {
    this.#objects.prepare();
    const { state, unread } = this.#look('all', true);
    this.#latestId = await this.#store(state, unread);
    return { id: this.#latestId, changes: this.#advanceTo(state) };
  }

  compare(beforeId: string, afterId: string, reach: Reach = 'sources'): Promise<FileDelta[]> {
    return compareTrees(beforeId, afterId, reach, {
      read: (hash) => this.#trees.read(hash),
      reveal: (folder) => this.#reveal(folder),
      revealFile: (file) => this.#revealFile(file),
      holds: (hash) => this.#objects.has(hash),
    });
  }

  async save(content: Uint8Array): Promise<string> {
    const hash = contentHash(content);
    this.#objects.prepare();
    // This may become the only copy, so one that is there already is read back, which discards it if it is damaged.
    if (this.#objects.has(hash)) await this.read(hash);
    await this.#objects.write('blob', hash, content);
    return hash;
  }

  read(hash: string): Promise<Uint8Array | undefined> {
    return this.#objects.read('blob', hash);
  }

  async size(): Promise<number> {
    return this.#objects.bytes;
  }

  async weigh(checkpoints: string[], groups: string[][]): Promise<{ checkpoints: number; groups: number[] }> {
    const counted = new Set<string>();
    const add = (hashes: Iterable<string>): number => {
      let bytes = 0;
      for (const hash of hashes) {
        if (!counted.has(hash)) bytes += this.#objects.bytesOf(hash);
        counted.add(hash);
      }
      return bytes;
    };
    return { checkpoints: add(await this.#objectsOf(checkpoints)), groups: groups.map(add) };
  }

  async keepOnly({ checkpoints, versions }: Needed): Promise<void> {
    this.#objects.prepare();
    await this.#objects.keepOnly((await this.#objectsOf(checkpoints)).union(new Set(versions)));
  }

  async dispose(): Promise<void> {
    if (this.#unsavedFiles > 0) this.#saveIndex();
  }

  /** Also the files as last seen, which the next checkpoint would only have to store again. */
  async #objectsOf(checkpoints: string[]): Promise<Set<string>> {
    const hashes = new Set<string>();
    for (const id of [this.#latestId ?? [], checkpoints].flat()) await this.#trees.collect(id, hashes);
    const addFiles = (folder: FolderState | undefined): void => {
      for (const { hash } of folder?.files.values() ?? []) hashes.add(hash);
      folder?.folders.forEach(addFiles);
    };
    addFiles(this.#current ?? this.#saved);
    return hashes;
  }

  #walk(root: string, fileLimit: number, storing: boolean): Walk {
    const excluded = [this.#options.dataFolder, this.#options.storeFolder].map(realPath);
    return new Walk({ root, excluded, fileLimit, isEnough: ({ hash }) => !storing || this.#objects.has(hash) });
  }

  #look(scope: Scope, storing: boolean): { state: FolderState; unread: UnreadFile[] } {
    const root = realPath(this.#options.root);
    const walk = this.#walk(root, this.#fileLimit, storing);
    const state = walk.run(this.#current ?? this.#saved, scope, readOuterRules(root, process.env));
    this.#unsavedFiles += walk.unread.length;
    return { state, unread: walk.unread };
  }

  /** Resolves to the folder's tree. */
  async #store(state: FolderState, unread: UnreadFile[]): Promise<string> {
    let id = '';
    const fill = async (): Promise<void> => {
      for (const file of unread) {
        const found = readInto(file);
        if (found?.content) await this.#objects.write('blob', found.state.hash, found.content);
      }
      id = await this.#trees.write(state);
    };
    await (unread.length < FILES_WORTH_A_PACK ? fill() : this.#objects.inOnePack(fill));
    return id;
  }

  async #reveal(folder: string): Promise<string | undefined> {
    const walk = this.#walk(path.join(realPath(this.#options.root), folder), REVEALED_FILE_LIMIT, true);
    try {
      const state = walk.runIgnored();
      return state && (await this.#store(state, walk.unread));
    } catch (error) {
      if (error instanceof FailureError && error.failure.code === 'folderTooLarge') return undefined;
      throw error;
    }
  }

  async #revealFile(name: string): Promise<StoredFile | undefined> {
    const file = path.join(this.#options.root, name);
    const found = readFileState(file, LARGEST_STORED_FILE) ?? readLinkState(file);
    if (found?.content) await this.#objects.write('blob', found.state.hash, found.content);
    return found && { ...found.state, ignored: false, live: false };
  }

  #advanceTo(state: FolderState): ScannedDelta[] {
    const deltas = diffFolders(this.#current, state);
    this.#current = state;
    this.#saved = undefined;
    if (this.#unsavedFiles > state.fileCount * UNSAVED_SHARE) this.#saveIndex();
    const now = Date.now();
    return deltas.map((delta) => ({ ...delta, changedAt: fileAt(state, delta.path)?.ctimeMs ?? now }));
  }

  #saveIndex(): void {
    if (!this.#current) return;
    this.#unsavedFiles = 0;
    const text = encodeIndex(this.#current, (hash) => this.#objects.sizeOf(hash));
    try {
      this.#objects.prepare();
      this.#objects.writeWhole(this.#indexFile, text);
    } catch {
      // Without it the next start is slower, and no less right. A store that cannot be written fails `take`.
    }
  }
}

function readInto({ into, name, file, isLink, largest }: UnreadFile): ReturnType<typeof readFileState> {
  const found = isLink ? readLinkState(file) : readFileState(file, largest);
  if (found) into.set(name, found.state);
  return found;
}

function fileAt(root: FolderState, file: string): FileState | undefined {
  const names = file.split('/');
  const name = names.pop() ?? '';
  return names.reduce<FolderState | undefined>((folder, inner) => folder?.folders.get(inner), root)?.files.get(name);
}

function realPath(folder: string): string {
  try {
    return realpathSync.native(folder);
  } catch {
    return path.resolve(folder);
  }
}
