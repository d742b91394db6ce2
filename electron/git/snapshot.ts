import { copyFile, lstat, mkdtemp, readFile, rm, stat, utimes } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { isMissing } from '../platform/paths.ts';
import type { Repository } from './repository.ts';
import { gitLine, runGit } from './run-git.ts';
import { hasSecretName, holdsSecret } from './secrets.ts';
import { updateIndex } from './stage.ts';
import { readStatus } from './status.ts';

/** Hosts refuse larger files, and one of them would fail every later push of the branch. */
const LARGEST_NEW_FILE = 50 * 1024 * 1024;
/** A split index would be written into the user's git folder. */
const OWN_INDEX = ['-c', 'core.splitIndex=false'];

/** New files that stay out of a safety commit, from the project's root. */
export interface LeftOut {
  secrets: string[];
  tooLarge: string[];
}

export interface Snapshot extends LeftOut {
  tree: string;
  /** The paths that were taken from the working tree. */
  paths: string[];
}

async function whyLeftOut(root: string, name: string): Promise<keyof LeftOut | undefined> {
  if (hasSecretName(name)) return 'secrets';
  const file = path.join(root, name);
  try {
    const stats = await lstat(file);
    if (!stats.isFile()) return undefined;
    if (stats.size > LARGEST_NEW_FILE) return 'tooLarge';
    return holdsSecret(await readFile(file, 'latin1')) ? 'secrets' : undefined;
  } catch (error) {
    if (isMissing(error)) return undefined;
    throw error;
  }
}

async function chooseFiles(repository: Repository): Promise<LeftOut & { taken: string[]; removed: string[] }> {
  const chosen = { taken: [] as string[], removed: [] as string[], secrets: [] as string[], tooLarge: [] as string[] };
  for (const { path: name, oldPath, staged, unstaged, isRepository } of (await readStatus(repository)).entries) {
    if (oldPath) chosen.removed.push(oldPath);
    if (staged === 'deleted' || unstaged === 'deleted') chosen.removed.push(name);
    else if (unstaged === 'untracked' && isRepository) continue;
    else {
      const isNew = unstaged === 'untracked' || unstaged === 'added' || staged === 'added';
      chosen[(isNew && (await whyLeftOut(repository.cwd, name))) || 'taken'].push(name);
    }
  }
  return chosen;
}

/** The copy knows which files are unchanged, and which a sparse checkout leaves out. */
async function copyIndex({ gitFolder }: Repository, copy: string): Promise<void> {
  const index = path.join(gitFolder, 'index');
  try {
    const { atime, mtime } = await stat(index);
    await copyFile(index, copy);
    // Git distrusts the entries that are as young as the index, so the copy must not look younger.
    await utimes(copy, atime, Math.floor(mtime.getTime() / 1000));
  } catch (error) {
    if (!isMissing(error)) throw error;
  }
}

/** The tree of `head` with the project's files as they are on disk. It is built in an index of its own. */
export async function snapshotWorkingTree(repository: Repository, head: string | undefined): Promise<Snapshot> {
  const { taken, removed, ...leftOut } = await chooseFiles(repository);
  const folder = await mkdtemp(path.join(tmpdir(), 'greenloop-index-'));
  const place = { ...repository, indexFile: path.join(folder, 'index') };
  try {
    if (head) {
      await copyIndex(repository, place.indexFile);
      await runGit([...OWN_INDEX, 'read-tree', '--reset', '--no-recurse-submodules', head], place);
    }
    await updateIndex(place, { taken, removed }, OWN_INDEX);
    return { tree: await gitLine([...OWN_INDEX, 'write-tree'], place), paths: [...removed, ...taken], ...leftOut };
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
