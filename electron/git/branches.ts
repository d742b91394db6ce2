import { FailureError } from '#shared/domain/failure.ts';
import type { GitBranch } from '#shared/domain/git.ts';
import { currentBranch, type Repository, requireNothingUnderWay, resolveCommit } from './repository.ts';
import { askGit, gitLine, runGit } from './run-git.ts';

/** The latest first. A remote's branch is left out when a local one follows it. */
export async function listBranches(repository: Repository): Promise<GitBranch[]> {
  const format = '--format=%(refname) %(committerdate:unix) %(upstream) %(symref)';
  const args = ['for-each-ref', '--sort=-committerdate', format, 'refs/heads', 'refs/remotes'];
  const rows = (await gitLine(args, repository)).split('\n').map((line) => line.split(' '));
  const followed = new Set(rows.map(([, , upstream]) => upstream));
  return rows.flatMap(([ref, time, , pointsAt]) => {
    if (!ref || pointsAt) return [];
    const isRemote = ref.startsWith('refs/remotes/');
    if (isRemote && followed.has(ref)) return [];
    return { name: ref.replace(/^refs\/\w+\//, ''), isRemote, committedAt: Number(time) * 1000 };
  });
}

async function exists(repository: Repository, ref: string): Promise<boolean> {
  return (await askGit(['show-ref', '--verify', '--quiet', ref], repository)) !== undefined;
}

async function requireNothingLeftBehind(repository: Repository): Promise<void> {
  if ((await currentBranch(repository)) !== undefined) return;
  const alone = await gitLine(
    ['rev-list', '-1', 'HEAD', '--not', '--branches', '--remotes', '--tags', '--'],
    repository,
  );
  if (alone) throw new FailureError('gitCommitsOnNoBranch');
}

/** Uncommitted changes come along, and git refuses if they cannot. A remote's branch gets a local one that follows it. */
export async function switchBranch(repository: Repository, name: string, isRemote: boolean): Promise<void> {
  requireNothingUnderWay(repository);
  const ref = `refs/${isRemote ? 'remotes' : 'heads'}/${name}`;
  if (!(await exists(repository, ref))) throw new FailureError('notFound', { name });
  // Even after `--`, git reads a lone dash as the previous branch.
  if (name === '-') throw new FailureError('gitBadBranchName', { name });
  await requireNothingLeftBehind(repository);
  const target = isRemote ? ['--track', '--', ref] : ['--no-guess', '--', name];
  // By default git overwrites an ignored file, such as `.env`, that the other branch tracks.
  await runGit(['switch', '--quiet', '--no-overwrite-ignore', ...target], repository);
}

/** At HEAD, and switches to it. */
export async function createBranch(repository: Repository, name: string): Promise<void> {
  requireNothingUnderWay(repository);
  const ref = `refs/heads/${name}`;
  if (/^(-|HEAD$|@$)/.test(name) || (await askGit(['check-ref-format', ref], repository)) === undefined) {
    throw new FailureError('gitBadBranchName', { name });
  }
  if (await resolveCommit(repository, ref)) throw new FailureError('gitBranchExists', { name });
  await runGit(['switch', '--quiet', '--no-track', `--create=${name}`], repository);
}
