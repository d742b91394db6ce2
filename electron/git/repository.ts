import { existsSync } from 'node:fs';
import path from 'node:path';
import { FailureError } from '#shared/domain/failure.ts';
import type { GitView } from '#shared/domain/git.ts';
import { askGit, GitError, type GitPlace, runGit } from './run-git.ts';

/** What each operation leaves in the git folder. A rebase comes first, since it merges and picks as it goes. */
const OPERATIONS: [name: string, operation: NonNullable<GitView['operation']>][] = [
  ['rebase-merge', 'rebase'],
  ['rebase-apply', 'rebase'],
  ['MERGE_HEAD', 'merge'],
  ['CHERRY_PICK_HEAD', 'cherry-pick'],
  // A revert is a cherry-pick in reverse, and `sequencer` stays between the picks of a series.
  ['REVERT_HEAD', 'cherry-pick'],
  ['sequencer', 'cherry-pick'],
  ['BISECT_LOG', 'bisect'],
];

/** A project inside a working tree. `cwd` is the project's root, and paths are given from there. */
export interface Repository extends GitPlace {
  gitFolder: string;
  /** The way from the top of the working tree to the project, with a closing slash. Empty if they are one. */
  prefix: string;
}

/** Null outside a working tree. Rejects when there is no git, or git refuses the repository. */
export async function openRepository(place: GitPlace): Promise<Repository | null> {
  try {
    const { stdout } = await runGit(
      ['rev-parse', '--is-inside-work-tree', '--absolute-git-dir', '--show-prefix'],
      place,
    );
    const [isInside, gitFolder = '', prefix = ''] = stdout.split('\n');
    return isInside === 'true' ? { ...place, gitFolder, prefix } : null;
  } catch (error) {
    if (error instanceof GitError && error.output.includes('not a git repository')) return null;
    throw error;
  }
}

export function operationUnderWay({ gitFolder }: Repository): GitView['operation'] {
  return OPERATIONS.find(([name]) => existsSync(path.join(gitFolder, name)))?.[1];
}

/** Undefined when there is no such commit, as for `HEAD` before the first. */
export function resolveCommit(place: GitPlace, revision: string): Promise<string | undefined> {
  return askGit(['rev-parse', '--quiet', '--verify', '--end-of-options', `${revision}^{commit}`], place);
}

/** Undefined when HEAD is detached. */
export async function currentBranch(place: GitPlace): Promise<string | undefined> {
  return (await askGit(['symbolic-ref', '--quiet', 'HEAD'], place))?.replace(/^refs\/heads\//, '');
}

export function readConfig(place: GitPlace, key: string): Promise<string | undefined> {
  return askGit(['config', '--get', key], place);
}

export async function listRemotes(place: GitPlace): Promise<string[]> {
  return (await runGit(['remote'], place)).stdout.split('\n').filter(Boolean);
}

/** Where `git push` would send this branch; failing that, `origin` or the only remote. */
export async function pushRemote(place: GitPlace, branch: string | undefined): Promise<string | undefined> {
  const keys = [`branch.${branch}.pushRemote`, 'remote.pushDefault', `branch.${branch}.remote`];
  for (const key of branch === undefined ? ['remote.pushDefault'] : keys) {
    const remote = await readConfig(place, key);
    // A dot stands for this same repository.
    if (remote && remote !== '.') return remote;
  }
  const remotes = await listRemotes(place);
  return remotes.length === 1 ? remotes[0] : remotes.find((name) => name === 'origin');
}

export function requireNothingUnderWay(repository: Repository): void {
  const operation = operationUnderWay(repository);
  if (operation) throw new FailureError('gitUnderWay', { operation });
}
