import { copyFile, lstat, mkdtemp, readFile, rm, stat, utimes } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { isMissing } from '../platform/paths.ts';
import type { Repository } from './repository.ts';
import { gitLine, runGit } from './run-git.ts';
import { hasSecretName, holdsSecret } from './secrets.ts';
import { updateIndex } from './stage.ts';
import { readStatus, type StatusEntry } from './status.ts';

/** Hosts refuse larger files, and one of them would fail every later push of the branch. */
const LARGEST_NEW_FILE = 50 * 1024 * 1024;
const READ_AT_ONCE = 16;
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

type Choice = keyof LeftOut | 'taken' | 'removed';

async function choose(
  root: string,
  { path: name, staged, unstaged, isRepository }: StatusEntry,
): Promise<Choice | undefined> {
  if (staged === 'deleted' || unstaged === 'deleted') return 'removed';
  if (unstaged === 'untracked' && isRepository) return undefined;
  const isNew = unstaged === 'untracked' || unstaged === 'added' || staged === 'added';
  return (isNew && (await whyLeftOut(root, name))) || 'taken';
}

async function chooseFiles(repository: Repository): Promise<Record<Choice, string[]>> {
  const chosen: Record<Choice, string[]> = { taken: [], removed: [], secrets: [], tooLarge: [] };
  const { entries } = await readStatus(repository);
  for (let start = 0; start < entries.length; start += READ_AT_ONCE) {
    repository.signal?.throwIfAborted();
    const batch = entries.slice(start, start + READ_AT_ONCE);
    const choices = await Promise.all(batch.map((entry) => choose(repository.cwd, entry)));
    for (const [index, { path: name, oldPath }] of batch.entries()) {
      const choice = choices[index];
      if (oldPath) chosen.removed.push(oldPath);
      if (choice) chosen[choice].push(name);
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
