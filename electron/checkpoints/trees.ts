import { FailureError } from '#shared/domain/failure.ts';
import type { FileVersion } from './checkpoints.ts';
import { emptyListing, type FolderState, type Listing } from './folder-state.ts';
import { type ObjectStore, objectHash } from './object-store.ts';

/** A left-out entry is written like a submodule: git's own way to name something whose content it does not hold. */
const MODE = { file: '100644', executable: '100755', folder: '40000', leftOut: '160000' };
const LEFT_OUT_HASH = 'f'.repeat(40);
const EMPTY_TREE = objectHash('tree', new Uint8Array());
const HASH_BYTES = 20;

/**
 * Folders as git tree objects. They are encoded here because isomorphic-git refuses to read back names that are unsafe
 * to check out on some system, such as one with a backslash, and a checkpoint must hold whatever the project does.
 */
export class Trees {
  readonly #store: ObjectStore;
  readonly #hashes = new WeakMap<FolderState, string>();

  constructor(store: ObjectStore) {
    this.#store = store;
  }

  /** Returns the tree's hash. Only folders that changed are encoded again. */
  async write(folder: FolderState): Promise<string> {
    const entries: [mode: string, name: string, hash: string][] = [];
    for (const [name, inner] of folder.folders) {
      const hash = await this.write(inner);
      if (hash !== EMPTY_TREE) entries.push([MODE.folder, name, hash]);
    }
    const known = this.#hashes.get(folder);
    if (known && this.#store.has(known)) return known;

    for (const [name, file] of folder.files)
      entries.push([file.executable ? MODE.executable : MODE.file, name, file.hash]);
    for (const name of folder.leftOut) entries.push([MODE.leftOut, name, LEFT_OUT_HASH]);
    const content = Buffer.concat(
      entries
        .map(([mode, name, hash]) => ({ mode, name, hash, key: Buffer.from(mode === MODE.folder ? `${name}/` : name) }))
        .sort((a, b) => Buffer.compare(a.key, b.key))
        .flatMap(({ mode, name, hash }) => [Buffer.from(`${mode} ${name}\0`), Buffer.from(hash, 'hex')]),
    );
    const hash = objectHash('tree', content);
    await this.#store.write('tree', hash, content);
    this.#hashes.set(folder, hash);
    return hash;
  }

  async read(treeHash: string): Promise<Listing<FileVersion, string>> {
    const content = await this.#store.read('tree', treeHash);
    if (!content) throw new FailureError('notFound', { name: `checkpoint ${treeHash}` });
    const bytes = Buffer.from(content);
    const listing = emptyListing<FileVersion, string>();
    for (let start = 0; start < bytes.length; ) {
      const nameStart = bytes.indexOf(' ', start) + 1;
      const hashStart = bytes.indexOf(0, nameStart) + 1;
      const mode = bytes.toString('latin1', start, nameStart - 1);
      const name = bytes.toString('utf8', nameStart, hashStart - 1);
      const hash = bytes.toString('hex', hashStart, hashStart + HASH_BYTES);
      if (mode === MODE.folder) listing.folders.set(name, hash);
      else if (mode === MODE.leftOut) listing.leftOut.add(name);
      else listing.files.set(name, { hash, executable: mode === MODE.executable });
      start = hashStart + HASH_BYTES;
    }
    return listing;
  }
}
