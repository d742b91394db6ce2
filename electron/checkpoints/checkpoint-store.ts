import { realpathSync } from 'node:fs';
import path from 'node:path';
import { contentHash } from '../platform/content-hash.ts';
import type { Checkpoints, FileDelta, ScannedDelta } from './checkpoints.ts';
import { diffFolders } from './diff-folders.ts';
import { isTooLarge, readFileState } from './file-state.ts';
import type { FileState, FolderState } from './folder-state.ts';
import { encodeIndex, readIndex } from './index-file.ts';
import { ObjectStore } from './object-store.ts';
import { readOuterRules } from './outer-rules.ts';
import { Trees } from './trees.ts';
import { type Scope, scopeOf, Walk } from './walk.ts';

export interface CheckpointOptions {
  root: string;
  storeFolder: string;
  /** Never walked, should it lie in the project. */
  dataFolder: string;
}

const FILE_LIMIT = 200_000;
/** The index is written when a crash would otherwise cost reading this share of the files again. */
const UNSAVED_SHARE = 0.02;

/** The worker's side. It blocks its thread, and takes one call at a time. */
export class CheckpointStore implements Checkpoints {
  readonly #options: CheckpointOptions;
  readonly #fileLimit: number;
  readonly #indexFile: string;
  readonly #objects: ObjectStore;
  readonly #trees: Trees;
  /** From the last run, until the first scan. */
  #saved: FolderState | undefined;
  /** What the caller has been told. A call that fails leaves it as it was, so the next one reports the same changes. */
  #current: FolderState | undefined;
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
    return this.#advanceTo(await this.#look(paths && this.#current ? scopeOf(paths) : 'all', false));
  }

  async take(): Promise<{ id: string; changes: ScannedDelta[] }> {
    this.#objects.prepare();
    const state = await this.#look('all', true);
    const id = await this.#trees.write(state);
    return { id, changes: await this.#advanceTo(state) };
  }

  compare(beforeId: string, afterId: string): Promise<FileDelta[]> {
    return diffFolders(beforeId, afterId, (hash) => this.#trees.read(hash));
  }

  async save(content: Uint8Array): Promise<string> {
    const hash = contentHash(content);
    this.#objects.prepare();
    await this.#objects.write('blob', hash, content);
    return hash;
  }

  read(hash: string): Promise<Uint8Array | undefined> {
    return this.#objects.read('blob', hash);
  }

  async dispose(): Promise<void> {
    if (this.#unsavedFiles > 0) this.#saveIndex();
  }

  async #look(scope: Scope, storing: boolean): Promise<FolderState> {
    const root = realPath(this.#options.root);
    const walk = new Walk({
      root,
      excluded: [this.#options.dataFolder, this.#options.storeFolder].map(realPath),
      fileLimit: this.#fileLimit,
      isEnough: (known) => !storing || isTooLarge(known) || this.#objects.has(known.hash),
    });
    const state = walk.run(this.#current ?? this.#saved, scope, readOuterRules(root, process.env));
    for (const { folder, name, file } of walk.unread) {
      const found = readFileState(file);
      if (!found) continue;
      folder.files.set(name, found.state);
      if (storing && found.content) await this.#objects.write('blob', found.state.hash, found.content);
    }
    this.#unsavedFiles += walk.unread.length;
    return state;
  }

  async #advanceTo(state: FolderState): Promise<ScannedDelta[]> {
    const deltas = await diffFolders(this.#current, state, (folder) => folder);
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
