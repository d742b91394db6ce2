import { type Failure, FailureError } from '#shared/domain/failure.ts';
import { gitFailure } from './failures.ts';
import {
  currentBranch,
  openRepository,
  operationUnderWay,
  pushRemote,
  type Repository,
  readConfig,
  resolveCommit,
} from './repository.ts';
import { askGit, type GitPlace, gitLine, runGit, runGitOnFiles } from './run-git.ts';
import { type LeftOut, type Snapshot, snapshotWorkingTree } from './snapshot.ts';

const MESSAGE = 'Save work before autofix [skip ci]';
const PUSH_SECONDS = 120;
const SIGNING_SECONDS = 30;
/** Nobody is there to answer: an empty `GIT_ASKPASS` also switches off the programs that git would try next. */
const NO_PROMPTS = { GIT_ASKPASS: '', SSH_ASKPASS_REQUIRE: 'never', GCM_INTERACTIVE: 'never' };

type Variables = Record<string, string>;

export interface SafetyCommit {
  hash: string;
  branch: string;
  /** `side` also when `current` was asked for, but HEAD is detached or a merge or the like is under way. */
  target: 'side' | 'current';
}

export type SafetyCommitResult =
  | ({ kind: 'committed'; commit: SafetyCommit } & LeftOut)
  | ({ kind: 'nothingToCommit' } & LeftOut)
  /** Also when git is not installed. */
  | { kind: 'noRepository' };

export type SafetyPushResult =
  { kind: 'pushed'; remote: string } | { kind: 'noRemote' } | { kind: 'failed'; failure: Failure };

function within(seconds: number, signal: AbortSignal | undefined): AbortSignal {
  return AbortSignal.any([AbortSignal.timeout(seconds * 1000), ...(signal ? [signal] : [])]);
}

async function sideBranch(place: GitPlace): Promise<string> {
  const email = await readConfig(place, 'user.email');
  const names = [email?.split('@')[0], await readConfig(place, 'user.name'), place.env.USER, place.env.USERNAME];
  const slugs = names.map((name) =>
    name
      ?.toLowerCase()
      .match(/[\p{L}\p{N}_]+/gu)
      ?.join('-'),
  );
  return `greenloop/before-autofix/${slugs.find(Boolean) ?? 'user'}`;
}

/** Git makes no commit for someone who has not told it their name. */
async function withIdentity<Place extends GitPlace>(place: Place): Promise<Place> {
  const env = { ...place.env };
  for (const role of ['AUTHOR', 'COMMITTER']) {
    const { exitCode } = await runGit(['var', `GIT_${role}_IDENT`], { ...place, accept: [0, 128] });
    if (exitCode === 0) continue;
    env[`GIT_${role}_NAME`] = 'Greenloop';
    env[`GIT_${role}_EMAIL`] = 'greenloop@localhost';
  }
  return { ...place, env };
}

async function commitTree(
  place: GitPlace,
  tree: string,
  parents: (string | undefined)[],
  sign = false,
): Promise<string> {
  const flags = [...new Set(parents)].flatMap((parent) => (parent ? ['-p', parent] : []));
  const args = ['commit-tree', sign ? '-S' : '--no-gpg-sign', ...flags, '-m', MESSAGE, tree];
  return gitLine(args, await withIdentity(place));
}

/** Fails if someone else has moved the branch since it was at `from`. */
async function moveBranch(place: GitPlace, branch: string, to: string, from: string | undefined): Promise<void> {
  await runGit(['update-ref', '-m', MESSAGE, `refs/heads/${branch}`, to, from ?? ''], place);
}

function treeOf(place: GitPlace, commit: string): Promise<string> {
  return gitLine(['rev-parse', `${commit}^{tree}`], place);
}

/** The branch's last commit is a parent too, so that it only ever moves forward and every saved state stays. */
async function commitToSide(repository: Repository, head: string | undefined, tree: string): Promise<SafetyCommit> {
  const branch = await sideBranch(repository);
  const worktrees = await gitLine(['worktree', 'list', '--porcelain'], repository);
  if (worktrees.split('\n').includes(`branch refs/heads/${branch}`)) {
    throw new FailureError('gitSideBranchInUse', { branch });
  }
  const last = await resolveCommit(repository, `refs/heads/${branch}`);
  if (last && (await treeOf(repository, last)) === tree) return { hash: last, branch, target: 'side' };
  const hash = await commitTree(repository, tree, [head, last]);
  await moveBranch(repository, branch, hash, last);
  return { hash, branch, target: 'side' };
}

async function commitToCurrent(
  repository: Repository,
  branch: string,
  head: string | undefined,
  { tree, paths }: Snapshot,
): Promise<SafetyCommit> {
  const sign = (await askGit(['config', '--type=bool', '--get', 'commit.gpgSign'], repository)) === 'true';
  const signal = sign ? within(SIGNING_SECONDS, repository.signal) : repository.signal;
  const hash = await commitTree({ ...repository, signal }, tree, [head], sign).catch((error: unknown) => {
    if (!signal?.aborted || repository.signal?.aborted) throw error;
    throw new FailureError('gitTimedOut', { seconds: SIGNING_SECONDS });
  });
  // A stop between these steps would leave an index that undoes the commit.
  const place = { ...repository, signal: undefined };
  await moveBranch(place, branch, hash, head);
  try {
    await runGitOnFiles(['reset', '--quiet', hash], paths, place);
  } catch (error) {
    if (head) await moveBranch(place, branch, head, hash);
    else await runGit(['update-ref', '-d', `refs/heads/${branch}`, hash], place);
    throw error;
  }
  return { hash, branch, target: 'current' };
}

async function saveWork(repository: Repository, target: SafetyCommit['target']): Promise<SafetyCommitResult> {
  const head = await resolveCommit(repository, 'HEAD');
  const snapshot = await snapshotWorkingTree(repository, head);
  const { tree, paths, ...leftOut } = snapshot;
  const unchanged = head ? tree === (await treeOf(repository, head)) : paths.length === 0;
  if (unchanged) return { kind: 'nothingToCommit', ...leftOut };
  const branch = target === 'current' && !operationUnderWay(repository) && (await currentBranch(repository));
  const commit = await (branch
    ? commitToCurrent(repository, branch, head, snapshot)
    : commitToSide(repository, head, tree));
  return { kind: 'committed', commit, ...leftOut };
}

/**
 * Commits the uncommitted work under `root`. No file changes, and no commit hook runs: the builds are red, and a hook
 * may rewrite files. Rejects with a `FailureError` when git fails, and with the signal's reason on a stop.
 */
export async function commitBeforeAutofix(
  root: string,
  env: Variables,
  { target }: { target: SafetyCommit['target'] },
  signal?: AbortSignal,
): Promise<SafetyCommitResult> {
  try {
    const repository = await openRepository({ cwd: root, env, signal });
    return repository ? await saveWork(repository, target) : { kind: 'noRepository' };
  } catch (error) {
    signal?.throwIfAborted();
    const failure = gitFailure(error);
    if (failure.code === 'gitMissing') return { kind: 'noRepository' };
    throw FailureError.from(failure);
  }
}

async function pushForward(place: GitPlace, remote: string, { hash, branch, target }: SafetyCommit): Promise<void> {
  const ref = `refs/heads/${branch}`;
  const alone = ['--no-follow-tags', '--recurse-submodules=no'];
  const push = (commit: string): Promise<unknown> =>
    runGit(['push', ...alone, '--', remote, `${commit}:${ref}`], place);
  try {
    await push(hash);
  } catch (error) {
    if (target === 'current' || gitFailure(error).code !== 'gitPushBehind') throw error;
    // Another clone has saved its work there. That stays in the branch's history, under ours.
    const listed = (await gitLine(['ls-remote', '--', remote, ref], place)).split('\n');
    const theirs = listed.find((line) => line.endsWith(`\t${ref}`))?.split('\t')[0];
    if (!theirs) throw error;
    await runGit(['fetch', '--no-tags', '--no-write-fetch-head', '--recurse-submodules=no', '--', remote, ref], place);
    const joined = await commitTree(place, await treeOf(place, hash), [hash, theirs]);
    await push(joined);
    if ((await resolveCommit(place, ref)) === hash) await moveBranch(place, branch, joined, hash);
  }
}

/** Never forces, and never asks for a password. Rejects only with the signal's reason. */
export async function pushSafetyCommit(
  root: string,
  env: Variables,
  commit: SafetyCommit,
  signal?: AbortSignal,
): Promise<SafetyPushResult> {
  const place = { cwd: root, env: { ...env, ...NO_PROMPTS }, signal: within(PUSH_SECONDS, signal) };
  try {
    const remote = await pushRemote(place, commit.target === 'current' ? commit.branch : await currentBranch(place));
    if (!remote) return { kind: 'noRemote' };
    await pushForward(place, remote, commit);
    return { kind: 'pushed', remote };
  } catch (error) {
    signal?.throwIfAborted();
    const timedOut: Failure = { code: 'gitTimedOut', params: { seconds: PUSH_SECONDS } };
    return { kind: 'failed', failure: place.signal.aborted ? timedOut : gitFailure(error) };
  }
}
