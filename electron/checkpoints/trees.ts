import { FailureError } from '#shared/domain/failure.ts';
import { emptyListing, type FolderState, type Listing } from './folder-state.ts';
import { isLiveData } from './ignored-files.ts';
import { FOLDER } from './modes.ts';
import { type ObjectStore, objectHash } from './object-store.ts';

export interface StoredFile {
  hash: string;
  mode: number;
  ignored: boolean;
  /** Ignored, and not to be put back. */
  live: boolean;
}

export type Tree = Listing<StoredFile, string>;

/** A left-out entry is written like a submodule: git's own way to name something whose content it does not hold. */
const LEFT_OUT = 0o160000;
/** Above the bits of any mode. */
const IGNORED = 0o200000;
const LEFT_OUT_HASH = 'f'.repeat(40);
const HASH_BYTES = 20;

/** Folders as git tree objects. Unlike git's own they take any name, since they must hold whatever the project does. */
export class Trees {
  readonly #store: ObjectStore;
  readonly #hashes = new WeakMap<FolderState, string>();

  constructor(store: ObjectStore) {
    this.#store = store;
  }

  /** Returns the tree's hash. Only folders that changed are encoded again. */
  async write(folder: FolderState): Promise<string> {
    const entries: [mode: number, name: string, hash: string][] = [];
    for (const [name, inner] of folder.folders) entries.push([FOLDER, name, await this.write(inner)]);
    const known = this.#hashes.get(folder);
    if (known && this.#store.has(known)) return known;

    for (const [name, { mode, hash }] of [...folder.files, ...folder.extras])
      entries.push([folder.leftOut.has(name) ? mode | IGNORED : mode, name, hash]);
    for (const name of folder.leftOut) if (!folder.extras.has(name)) entries.push([LEFT_OUT, name, LEFT_OUT_HASH]);
    const content = Buffer.concat(
      entries
        .map(([mode, name, hash]) => ({ mode, name, hash, key: Buffer.from(mode === FOLDER ? `${name}/` : name) }))
        .sort((a, b) => Buffer.compare(a.key, b.key))
        .flatMap(({ mode, name, hash }) => [Buffer.from(`${mode.toString(8)} ${name}\0`), Buffer.from(hash, 'hex')]),
    );
    const hash = objectHash('tree', content);
    await this.#store.write('tree', hash, content);
    this.#hashes.set(folder, hash);
    return hash;
  }

  async read(treeHash: string): Promise<Tree> {
    const content = await this.#store.read('tree', treeHash);
    if (!content) throw new FailureError('notFound', { name: `checkpoint ${treeHash}` });
    const bytes = Buffer.from(content);
    const listing: Tree = emptyListing();
    for (let start = 0; start < bytes.length; ) {
      const nameStart = bytes.indexOf(' ', start) + 1;
      const hashStart = bytes.indexOf(0, nameStart) + 1;
      const mode = Number.parseInt(bytes.toString('latin1', start, nameStart - 1), 8);
      const ignored = (mode & IGNORED) !== 0;
      const name = bytes.toString('utf8', nameStart, hashStart - 1);
      const hash = bytes.toString('hex', hashStart, hashStart + HASH_BYTES);
      if (mode === FOLDER) listing.folders.set(name, hash);
      else if (mode === LEFT_OUT) listing.leftOut.add(name);
      else listing.files.set(name, { hash, mode: mode & ~IGNORED, ignored, live: ignored && isLiveData(name) });
      start = hashStart + HASH_BYTES;
    }
    return listing;
  }

  /** Adds the hashes of a tree and of all that it holds. A part that is lost is passed over. */
  async collect(treeHash: string, hashes: Set<string>): Promise<void> {
    if (hashes.has(treeHash)) return;
    hashes.add(treeHash);
    const tree = await this.read(treeHash).catch((error: unknown) => {
      if (!(error instanceof FailureError)) throw error;
    });
    for (const { hash } of tree?.files.values() ?? []) hashes.add(hash);
    for (const inner of tree?.folders.values() ?? []) await this.collect(inner, hashes);
  }
}
