import path from 'node:path';
import { FailureError } from '#shared/domain/failure.ts';
import { readText } from '../platform/text-file.ts';
import { findHunk, type HunkRef } from './file-diff.ts';
import { linesIn, replaceLines } from './hunks.ts';
import type { Repository } from './repository.ts';
import { type GitPlace, runGit, runGitOnFiles } from './run-git.ts';
import type { StatusEntry, Stored } from './status.ts';
import { storeBlob } from './versions.ts';

/** Takes these files from the disk into the index, and those out of it. Unlike `git add`, it reads no name as a pattern. */
export async function updateIndex(
  place: GitPlace,
  { taken, removed }: Record<'taken' | 'removed', string[]>,
  settings: string[] = [],
): Promise<void> {
  const update = async (flags: string[], files: string[]): Promise<void> => {
    const input = files.map((file) => `${file}\0`).join('');
    if (input) await runGit([...settings, 'update-index', ...flags, '-z', '--stdin'], { ...place, input });
  };
  await update(['--force-remove'], removed);
  await update(['--add', '--remove', '--replace'], taken);
}

export async function setIndexEntries(repository: Repository, entries: (Stored & { path: string })[]): Promise<void> {
  const input = entries.map((entry) => `${entry.mode} ${entry.hash}\t${repository.prefix}${entry.path}\0`).join('');
  if (input) await runGit(['update-index', '-z', '--index-info'], { ...repository, input });
}

export async function stageFiles(repository: Repository, entries: StatusEntry[]): Promise<void> {
  for (const entry of entries.filter(({ unstaged }) => unstaged === 'conflicted')) {
    // One side may have deleted it.
    const text = (await readText(path.join(repository.cwd, entry.path)).catch(() => '')) ?? '';
    if (/^<{7} /m.test(text) && /^>{7} /m.test(text))
      throw new FailureError('gitConflictMarkers', { path: entry.path });
  }
  const { taken = [], removed = [] } = Object.groupBy(entries, ({ unstaged }) =>
    unstaged === 'deleted' ? 'removed' : 'taken',
  );
  await updateIndex(repository, {
    taken: taken.map((entry) => entry.path),
    removed: removed.map((entry) => entry.path),
  });
}

export async function unstageFiles(repository: Repository, entries: StatusEntry[]): Promise<void> {
  // `git reset` matches each name against every file, which is too slow for a whole folder that was staged by mistake.
  const fresh = entries.filter(({ staged }) => staged === 'added' || staged === 'renamed').map((entry) => entry.path);
  const known = entries.filter(({ staged }) => staged !== 'added').map((entry) => entry.oldPath ?? entry.path);
  await updateIndex(repository, { taken: [], removed: fresh });
  await runGitOnFiles(['reset', '--quiet'], known, repository);
}

export async function stageHunk(repository: Repository, ref: HunkRef): Promise<void> {
  const { hunk, before, after, inIndex } = await findHunk(repository, 'unstaged', ref);
  const hash = await storeBlob(repository, replaceLines(before, hunk.before, linesIn(after, hunk.after)));
  await setIndexEntries(repository, [{ ...inIndex, hash, path: ref.path }]);
}

export async function unstageHunk(repository: Repository, ref: HunkRef): Promise<void> {
  const { hunk, before, after, inIndex } = await findHunk(repository, 'staged', ref);
  const hash = await storeBlob(repository, replaceLines(after, hunk.after, linesIn(before, hunk.before)));
  await setIndexEntries(repository, [{ ...inIndex, hash, path: ref.path }]);
}
