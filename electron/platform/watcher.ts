import { realpath } from 'node:fs/promises';
import path from 'node:path';
import { FailureError, messageOf } from '#shared/domain/failure.ts';
import { watchWithInotify } from './inotify-watch.ts';
import { isMissing } from './paths.ts';
import { watchRecursively } from './recursive-watch.ts';
import { findRepository } from './repository-folders.ts';
import { PACKAGES_FOLDER, UNWATCHED_FOLDERS } from './skipped-names.ts';
import type { Watch } from './tree-watch.ts';

/** Gathers the steps of one save, such as truncate and write, into one call. */
const GATHER_MS = 10;
/** The folders of `.git` that bear on the status or on what is ignored. */
const GIT_STATE_FOLDER = /^(refs(\/|$)|(reftable|info|rebase-merge|rebase-apply|sequencer)$)/;

const watchTree = process.platform === 'linux' ? watchWithInotify : watchRecursively;

/**
 * Reports where to look for changes: files and folders, deleted ones too, from `root` and with forward slashes. A folder
 * stands for all that is in it. The repository's state (HEAD, index, refs, a merge) is reported under `.git/`, also
 * where it lies elsewhere, as for a linked worktree or a project that is a subfolder.
 */
export async function watchFolder(root: string, onChange: (paths: string[] | 'everything') => void): Promise<Watch> {
  const folder = await realpath(root).catch((error: unknown) => {
    if (isMissing(error)) throw new FailureError('folderMissing', { path: root });
    throw new FailureError('folderUnreadable', { path: root, detail: messageOf(error) });
  });
  const pending = new Set<string>();
  let timer: NodeJS.Timeout | undefined;
  let isDisposed = false;

  function report(changed: string): void {
    if (isDisposed || isGitNoise(changed)) return;
    pending.add(changed);
    // A repository that comes or goes whole.
    if (changed === '.git') pending.add('.git/HEAD');
    timer ??= setTimeout(() => {
      const paths = pending.has('') ? 'everything' : [...pending];
      pending.clear();
      timer = undefined;
      onChange(paths);
    }, GATHER_MS);
  }

  const gitFolders = await outerGitFolders(folder);
  const watches = await Promise.all([
    watchTree({ folder, skips: skipsFolder, onChange: report }),
    ...gitFolders.map((gitFolder) =>
      watchTree({
        folder: gitFolder,
        skips: (inner) => skipsFolder(`.git/${inner}`),
        onChange: (inner) => report(inner && `.git/${inner}`),
      }),
    ),
  ]);
  return {
    async dispose() {
      isDisposed = true;
      clearTimeout(timer);
      await Promise.all(watches.map((watch) => watch.dispose()));
    },
  };
}

async function outerGitFolders(root: string): Promise<string[]> {
  const repository = findRepository(root);
  if (!repository) return [];
  const real = await Promise.all(
    [repository.gitFolder, repository.commonFolder].map((dir) => realpath(dir).catch(() => dir)),
  );
  return [...new Set(real)].filter((gitFolder) => gitFolder !== path.join(root, '.git'));
}

function skipsFolder(folder: string): boolean {
  if (folder.startsWith('.git/')) return !GIT_STATE_FOLDER.test(folder.slice('.git/'.length));
  const { dir, base } = path.posix.parse(folder);
  if (path.posix.basename(dir) === PACKAGES_FOLDER) return true;
  return folder.endsWith('/.git') || UNWATCHED_FOLDERS.has(base);
}

function isGitNoise(changed: string): boolean {
  return changed.startsWith('.git/') && (changed.endsWith('.lock') || changed === '.git/objects');
}
