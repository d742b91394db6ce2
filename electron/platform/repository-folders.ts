import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';

export interface RepositoryFolders {
  /** The top of the working tree. */
  top: string;
  /** Holds HEAD, the index and the state of a merge or rebase. */
  gitFolder: string;
  /** Holds refs, config and info/exclude. It differs from `gitFolder` in a linked worktree. */
  commonFolder: string;
}

/** The repository that `folder` lies in, found without running git. */
export function findRepository(folder: string): RepositoryFolders | undefined {
  for (let top = folder; ; top = path.dirname(top)) {
    const dotGit = path.join(top, '.git');
    // In a linked worktree or a submodule, `.git` is a file that names the real folder.
    const gitFolder = path.resolve(top, readLine(dotGit)?.match(/^gitdir: (.+)/)?.[1] ?? dotGit);
    if (existsSync(path.join(gitFolder, 'HEAD'))) {
      const commonFolder = path.resolve(gitFolder, readLine(path.join(gitFolder, 'commondir')) ?? '.');
      return { top, gitFolder, commonFolder };
    }
    if (path.dirname(top) === top) return undefined;
  }
}

function readLine(file: string): string | undefined {
  try {
    return readFileSync(file, 'utf8').trim();
  } catch {
    return undefined;
  }
}
