import { lstat, readFile } from 'node:fs/promises';
import path from 'node:path';
import { FailureError } from '#shared/domain/failure.ts';
import { contentHash } from '../platform/content-hash.ts';
import { isMissing } from '../platform/paths.ts';
import { type FoundHunk, findHunk, type HunkRef } from './file-diff.ts';
import { linesIn, replaceLines, splitLines } from './hunks.ts';
import type { Repository } from './repository.ts';
import { runGitForBytes } from './run-git.ts';
import { setIndexEntries, updateIndex } from './stage.ts';
import type { StatusEntry, Stored } from './status.ts';
import { isRegularFile, NOTHING, storeBlob } from './versions.ts';

const MOST_FILES = 1000;
/** The most that the workspace stores a version of. */
const MAX_BYTES = 64 * 1024 * 1024;

/** A write that discards a change. The workspace performs it, so that it can be undone. */
export interface Restoration {
  file: string;
  /** Null deletes the file. */
  content: Buffer | null;
  expectedHash: string | null;
  /** Set when the file's mode must change too. */
  executable?: boolean;
  inIndex?: Stored;
  /** It was added with `--intent-to-add`. */
  leavesIndex?: boolean;
}

/** The bytes that a checkout would write for this blob. */
async function checkedOut(repository: Repository, file: string, hash: string): Promise<Buffer> {
  const args = ['cat-file', '--filters', `--path=${repository.prefix}${file}`, hash];
  return (await runGitForBytes(args, repository)).stdout;
}

/** A write would follow a link, at any depth, and the workspace could not bring one back. */
async function presentHash(root: string, file: string): Promise<string | null> {
  let place = root;
  const names = file.split('/');
  for (const [depth, name] of names.entries()) {
    place = path.join(place, name);
    const stats = await lstat(place).catch((error: unknown) =>
      isMissing(error) ? null : Promise.reject(error as Error),
    );
    if (!stats) return null;
    const fits = depth < names.length - 1 ? stats.isDirectory() : stats.isFile() && stats.size <= MAX_BYTES;
    if (!fits) throw new FailureError('gitCannotDiscard', { path: file });
  }
  return contentHash(await readFile(place));
}

/** Back to what the index holds. One file that cannot be discarded undoably fails them all, before any is touched. */
export async function planDiscard(repository: Repository, entries: StatusEntry[]): Promise<Restoration[]> {
  if (entries.length > MOST_FILES) throw new FailureError('gitTooManyFiles', { limit: MOST_FILES });
  const plan: Restoration[] = [];
  for (const { path: file, unstaged, modeOnDisk, ...entry } of entries) {
    const inIndex = unstaged === 'added' ? undefined : entry.inIndex;
    if (unstaged === 'conflicted' || (inIndex && !isRegularFile(inIndex.mode))) {
      throw new FailureError('gitCannotDiscard', { path: file });
    }
    const expectedHash = await presentHash(repository.cwd, file);
    const content = inIndex ? await checkedOut(repository, file, inIndex.hash) : null;
    if (content && content.length > MAX_BYTES) throw new FailureError('gitCannotDiscard', { path: file });
    const executable = inIndex && inIndex.mode !== modeOnDisk ? inIndex.mode === '100755' : undefined;
    plan.push({ file, content, expectedHash, executable, inIndex, leavesIndex: unstaged === 'added' });
  }
  return plan;
}

async function withoutHunk(repository: Repository, found: FoundHunk, onDisk: Buffer): Promise<Buffer> {
  const { hunk, before, after } = found;
  const restored = linesIn(before, hunk.before);
  const asStored = Buffer.from(after.join(''), 'latin1');
  if (onDisk.equals(asStored)) return replaceLines(after, hunk.after, restored);

  const lines = splitLines(onDisk);
  if (lines.length === after.length && lines.every((line, row) => line.replace(/\r\n$/, '\n') === after[row])) {
    // Git only converts line ends. Every other line keeps its own, and these get the file's usual one.
    const usesCrlf = lines.filter((line) => line.endsWith('\r\n')).length * 2 >= lines.length - 1;
    return replaceLines(
      lines,
      hunk.after,
      usesCrlf ? restored.map((line) => line.replace(/\r?\n$/, '\r\n')) : restored,
    );
  }

  const filtered = async (content: Buffer): Promise<Buffer> =>
    checkedOut(repository, found.path, await storeBlob(repository, content));
  // A filter that loses something on the way would change more of the file than this hunk.
  if (!(await filtered(asStored)).equals(onDisk)) throw new FailureError('gitWholeFileOnly', { path: found.path });
  return filtered(replaceLines(after, hunk.after, restored));
}

export async function planHunkDiscard(repository: Repository, ref: HunkRef): Promise<Restoration[]> {
  const found = await findHunk(repository, 'unstaged', ref);
  const { onDisk = NOTHING, inIndex } = found;
  const content = await withoutHunk(repository, found, onDisk);
  return [{ file: ref.path, content, expectedHash: contentHash(onDisk), inIndex }];
}

/**
 * Git calls a file modified when its size is not the one that the index remembers, as after a change of line ends.
 * An entry that is set anew remembers none.
 */
export async function settleIndex(repository: Repository, done: Restoration[]): Promise<void> {
  const restored = done.flatMap(({ file, inIndex }) => (inIndex ? [{ ...inIndex, path: file }] : []));
  await setIndexEntries(repository, restored);
  await updateIndex(repository, { taken: [], removed: done.filter((one) => one.leavesIndex).map(({ file }) => file) });
}
