import { existsSync } from 'node:fs';
import path from 'node:path';
import { FailureError } from '#shared/domain/failure.ts';
import { explainGitError, someOf } from './failures.ts';
import { operationUnderWay, type Repository } from './repository.ts';
import { gitLine, runGit } from './run-git.ts';

/** In the whole repository, from its top. */
async function stagedFiles(repository: Repository, ...flags: string[]): Promise<string[]> {
  const args = ['diff', '--cached', '--name-only', '-z', '--no-renames', '--no-relative', '--ignore-submodules=none'];
  return (await runGit([...args, ...flags], repository)).stdout.split('\0').filter(Boolean);
}

async function requireResolved(repository: Repository): Promise<void> {
  const unresolved = await stagedFiles(repository, '--diff-filter=U');
  if (unresolved.length > 0) throw new FailureError('gitUnresolved', { paths: someOf(unresolved) });
}

/** Commits the index as `git commit` does, with the user's hooks and signing. Resolves to the commit's hash. */
export async function commitStaged(repository: Repository, message: string, withOutside: boolean): Promise<string> {
  await requireResolved(repository);
  // A merge is of the whole repository, and is a commit even if it changes nothing.
  if (operationUnderWay(repository) !== 'merge') {
    const staged = await stagedFiles(repository);
    if (staged.length === 0) throw new FailureError('gitNothingStaged');
    const outside = staged.filter((file) => !file.startsWith(repository.prefix));
    if (outside.length > 0 && !withOutside) throw new FailureError('gitStagedOutside', { paths: someOf(outside) });
  }
  await runGit(['commit', '--quiet', '--file=-'], { ...repository, input: message }).catch((error: unknown) =>
    explainGitError(error, 'gitCommitRefused'),
  );
  return gitLine(['rev-parse', 'HEAD'], { ...repository, signal: undefined });
}

/** The status shows `git am` as a rebase and a revert as a cherry-pick, but each is ended by its own command. */
function commandUnderWay(repository: Repository): string | undefined {
  const has = (name: string): boolean => existsSync(path.join(repository.gitFolder, name));
  const operation = operationUnderWay(repository);
  if (operation === 'rebase' && has('rebase-apply/applying')) return 'am';
  return operation === 'cherry-pick' && has('REVERT_HEAD') ? 'revert' : operation;
}

export async function continueOperation(repository: Repository): Promise<void> {
  const command = commandUnderWay(repository);
  if (!command || command === 'bisect') return;
  await requireResolved(repository);
  await runGit([command, '--continue'], repository);
}

export async function abortOperation(repository: Repository): Promise<void> {
  const command = commandUnderWay(repository);
  if (command) await runGit([command, command === 'bisect' ? 'reset' : '--abort'], repository);
}
