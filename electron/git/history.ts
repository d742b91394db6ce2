import { FailureError } from '#shared/domain/failure.ts';
import type { GitChange, GitCommit, GitCommitDetails, GitComparison } from '#shared/domain/git.ts';
import { type Repository, resolveCommit } from './repository.ts';
import { runGit } from './run-git.ts';
import { STATES, type Stored, stored } from './status.ts';
import { compare, readStored } from './versions.ts';

const PAGE = 50;
const MOST_FILES_LISTED = 500;

interface Logged {
  commit: GitCommit;
  firstParent?: string;
  body: string;
}

async function log(repository: Repository, args: string[]): Promise<Logged[]> {
  const format = '--format=%H%n%P%n%at%n%aN%n%D%n%s%n%b';
  const plain = ['-z', '--no-show-signature', '--no-color', '--decorate=short', '--encoding=UTF-8', format];
  const { stdout } = await runGit(['-c', 'log.follow=false', 'log', ...plain, ...args], repository);
  return stdout
    .split('\0')
    .filter(Boolean)
    .map((record) => {
      const [hash = '', parents = '', time, author = '', names = '', subject = '', ...body] = record.split('\n');
      const refs = names
        .split(', ')
        .map((name) => name.replace(/^(HEAD -> |tag: )/, ''))
        .filter((name) => name && name !== 'grafted' && !/(^|\/)HEAD$/.test(name));
      const commit = { hash, author, at: Number(time) * 1000, subject, refs };
      return { commit, firstParent: parents.split(' ')[0] || undefined, body: body.join('\n').trim() };
    });
}

/** In a subfolder of its repository, only the commits that touch the project. */
export async function readHistory(
  repository: Repository,
  { from = 'HEAD', skip = 0 }: { from?: string; skip?: number },
): Promise<{ commits: GitCommit[]; more: boolean }> {
  const start = await resolveCommit(repository, from);
  if (!start) return { commits: [], more: false };
  const paths = repository.prefix ? ['.'] : [];
  const logged = await log(repository, [`--skip=${skip}`, `--max-count=${PAGE + 1}`, start, '--', ...paths]);
  return { commits: logged.slice(0, PAGE).map(({ commit }) => commit), more: logged.length > PAGE };
}

interface CommittedFile {
  change: GitChange;
  before?: Stored;
  after?: Stored;
}

/** A merge is compared with its first parent: what it brought into the branch. */
async function readCommit(repository: Repository, hash: string): Promise<Logged & { files: CommittedFile[] }> {
  const [logged] = (await resolveCommit(repository, hash)) ? await log(repository, ['-1', hash, '--']) : [];
  if (!logged) throw new FailureError('notFound', { name: hash });
  const sides = logged.firstParent ? [logged.firstParent, hash] : ['--root', hash];
  const args = ['diff-tree', '-r', '-z', '--raw', '--find-renames', '--no-commit-id', '--relative', ...sides, '--'];
  const records = (await runGit(args, repository)).stdout.split('\0').values();
  const files: CommittedFile[] = [];
  // Each is `:mode mode hash hash status`, then the path; a rename has the old path first.
  for (const record of records) {
    if (!record) continue;
    const [oldMode, newMode, oldHash, newHash, letter = ''] = record.slice(1).split(' ');
    const status = STATES[letter.charAt(0)] ?? 'modified';
    const renamed = status === 'renamed' && { oldPath: records.next().value };
    const change = { path: records.next().value ?? '', status, ...renamed };
    files.push({ change, before: stored(oldMode, oldHash), after: stored(newMode, newHash) });
  }
  return { ...logged, files };
}

export async function readCommitDetails(repository: Repository, hash: string): Promise<GitCommitDetails> {
  const { commit, body, files } = await readCommit(repository, hash);
  return { commit, body, files: files.slice(0, MOST_FILES_LISTED).map(({ change }) => change), count: files.length };
}

export async function readCommitDiff(repository: Repository, hash: string, path: string): Promise<GitComparison> {
  const file = (await readCommit(repository, hash)).files.find(({ change }) => change.path === path);
  if (!file) throw new FailureError('notFound', { name: path });
  const [before, after] = await Promise.all([readStored(repository, file.before), readStored(repository, file.after)]);
  const modeChanged = Boolean(file.before && file.after && file.before.mode !== file.after.mode);
  const { text, unseen } = await compare(before, after, modeChanged);
  return { text, unseen };
}
