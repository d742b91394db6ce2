import { FailureError } from '#shared/domain/failure.ts';
import {
  currentBranch,
  listRemotes,
  pushRemote,
  type Repository,
  readConfig,
  requireNothingUnderWay,
  resolveCommit,
} from './repository.ts';
import { runGit } from './run-git.ts';

async function requireBranch(repository: Repository): Promise<string> {
  const branch = await currentBranch(repository);
  if (branch === undefined) throw new FailureError('gitDetached');
  return branch;
}

export async function fetchRemotes(repository: Repository): Promise<void> {
  if ((await listRemotes(repository)).length === 0) throw new FailureError('gitNoRemote');
  await runGit(['fetch', '--all', '--quiet'], repository);
}

/** Merges or rebases as the user's settings say. With none, where git would refuse to choose, it merges. */
export async function pullBranch(repository: Repository): Promise<void> {
  requireNothingUnderWay(repository);
  const branch = await requireBranch(repository);
  if (!(await readConfig(repository, `branch.${branch}.merge`))) throw new FailureError('gitNoUpstream', { branch });
  const keys = ['pull.rebase', 'pull.ff', `branch.${branch}.rebase`];
  const settings = await Promise.all(keys.map((key) => readConfig(repository, key)));
  const isChosen = settings.some((value) => value !== undefined);
  await runGit(['pull', '--no-edit', ...(isChosen ? [] : ['--no-rebase'])], repository);
}

/** Pushes the current branch alone, and never by force. One that follows no branch of its name is made to. */
export async function pushBranch(repository: Repository): Promise<void> {
  const branch = await requireBranch(repository);
  if (!(await resolveCommit(repository, 'HEAD'))) throw new FailureError('gitNoCommits');
  const remote = await pushRemote(repository, branch);
  if (!remote) throw new FailureError('gitNoRemote');
  const keys = [`branch.${branch}.remote`, `branch.${branch}.merge`, 'push.default'];
  const [followedRemote, followed, mode] = await Promise.all(keys.map((key) => readConfig(repository, key)));
  const own = `refs/heads/${branch}`;
  // A branch made from `origin/main` follows it, and must not land there unless the user has asked for that.
  const target = followed && followedRemote === remote && (mode === 'upstream' || mode === 'tracking') ? followed : own;
  // Whoever pulls from one remote and pushes to another keeps that arrangement.
  const follow = !followed || (followedRemote === remote && followed !== target);
  await runGit(['push', ...(follow ? ['--set-upstream'] : []), '--', remote, `${own}:${target}`], repository);
}
