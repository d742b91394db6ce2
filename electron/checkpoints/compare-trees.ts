import type { FileDelta, FileVersion, Reach } from './checkpoints.ts';
import { childPath, emptyListing } from './folder-state.ts';
import { isLocalSettings } from './ignored-files.ts';
import { FOLDER, isExecutable } from './modes.ts';
import type { StoredFile, Tree } from './trees.ts';

export interface TreeSources {
  read(hash: string): Promise<Tree>;
  /** Stores a folder that the last checkpoint left out, as it is now. Undefined for a cache, or one too large. */
  reveal(folder: string): Promise<string | undefined>;
  /** The same for a file that it left out, or knows only by its stamp. */
  revealFile(file: string): Promise<StoredFile | undefined>;
  holds(hash: string): boolean;
}

const EMPTY_FOLDER: FileVersion = { hash: '', executable: false, mode: FOLDER };

function versionOf(file: StoredFile | undefined): FileVersion | null {
  return file ? { hash: file.hash, executable: isExecutable(file.mode), mode: file.mode } : null;
}

function isEmpty({ files, folders, leftOut }: Tree): boolean {
  return files.size + folders.size + leftOut.size === 0;
}

/**
 * All that differs between two checkpoints. What the earlier one left out is unknown there, not absent: an undo must not
 * delete a file merely because an ignore rule went. What only the later one leaves out may hide a write, so it is opened.
 */
export async function compareTrees(
  beforeRoot: string,
  afterRoot: string,
  reach: Reach,
  sources: TreeSources,
): Promise<FileDelta[]> {
  const deltas: FileDelta[] = [];
  const open = async (hash?: string): Promise<Tree> => (hash === undefined ? emptyListing() : sources.read(hash));
  const noteOutOfReach = (path: string): void => {
    if (reach === 'everything') deltas.push({ path, before: null, after: null, outOfReach: true });
  };

  async function visit(folder: string, hashes: (string | undefined)[], outer: Surroundings): Promise<void> {
    const [beforeHash, afterHash] = hashes;
    if (beforeHash === afterHash) return;
    const [before, after] = [await open(beforeHash), await open(afterHash)];
    const newFolder = outer.newFolder ?? (beforeHash === undefined ? folder : undefined);
    const newRules = outer.newRules || before.files.get('.gitignore')?.hash !== after.files.get('.gitignore')?.hash;
    if (beforeHash === undefined && isEmpty(after))
      deltas.push({ path: folder, before: null, after: EMPTY_FOLDER, newFolder });
    if (afterHash === undefined && isEmpty(before)) deltas.push({ path: folder, before: EMPTY_FOLDER, after: null });

    for (const name of new Set([...before.files.keys(), ...after.files.keys()])) {
      if (before.leftOut.has(name)) continue;
      const [was, path] = [before.files.get(name), childPath(folder, name)];
      let is = after.files.get(name);
      if (was?.ignored && (after.leftOut.has(name) || (is?.ignored === false && !sources.holds(was.hash)))) continue;
      if (was?.ignored === false && (is?.ignored || after.leftOut.has(name))) is = await sources.revealFile(path);
      if (was?.hash === is?.hash && was?.mode === is?.mode) continue;
      const isOutput = was ? was.ignored && is?.ignored !== false : is?.ignored && !newRules;
      if (isOutput && reach === 'sources' && !isLocalSettings(name)) continue;
      if ((!is && after.leftOut.has(name)) || (was ?? is)?.live) noteOutOfReach(path);
      else deltas.push({ path, before: versionOf(was), after: versionOf(is), newFolder });
    }

    for (const name of new Set([...before.folders.keys(), ...after.folders.keys(), ...after.leftOut])) {
      if (before.leftOut.has(name)) continue;
      const [was, path] = [before.folders.get(name), childPath(folder, name)];
      let is = after.folders.get(name);
      if (after.leftOut.has(name)) {
        if (before.files.has(name) || (was === undefined && !newRules && reach === 'sources')) continue;
        is = await sources.reveal(path);
        if (is === undefined) noteOutOfReach(path);
        if (is === undefined) continue;
      }
      await visit(path, [was, is], { newFolder, newRules });
    }

    for (const name of before.leftOut) {
      const isThere = after.leftOut.has(name) || after.files.has(name) || after.folders.has(name);
      if (!isThere) noteOutOfReach(childPath(folder, name));
    }
  }

  await visit('', [beforeRoot, afterRoot], { newRules: false });
  return deltas.sort((a, b) => (a.path < b.path ? -1 : 1));
}

interface Surroundings {
  newFolder?: string;
  /** An ignore file here or above has changed. */
  newRules: boolean;
}
