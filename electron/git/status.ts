import type { GitFile, GitView } from '#shared/domain/git.ts';
import { openRepository, operationUnderWay, type Repository } from './repository.ts';
import { runGit } from './run-git.ts';

const MOST_FILES_LISTED = 200;
export const SUBMODULE_MODE = '160000';

/** For each kind of record in `--porcelain=v2`, the number of fields before the path. */
const FIELDS_BEFORE_PATH: Record<string, number> = { '1': 8, '2': 9, u: 10, '?': 1 };

export interface StatusEntry {
  /** From the project's root. It starts with `../` for a file elsewhere in the repository. */
  path: string;
  /** What it was called before a staged rename. */
  oldPath?: string;
  /** The index against HEAD. */
  staged?: GitFile['status'];
  /** The working tree against the index. */
  unstaged?: GitFile['status'];
  /** A submodule, or an untracked repository inside this one. */
  isRepository: boolean;
}

export interface Status {
  headers: Map<string, string>;
  /** A file that was taken out of the index but is still on disk has two. */
  entries: StatusEntry[];
}

const STATES: Record<string, GitFile['status']> = {
  A: 'added',
  C: 'added',
  D: 'deleted',
  M: 'modified',
  R: 'renamed',
  T: 'modified',
};

/** A path from the top of the working tree, as seen from the project's root. */
export function fromRoot({ prefix }: Repository, file: string): string {
  const folders = prefix.split('/').slice(0, -1);
  const names = file.split('/');
  const shared = folders.findIndex((folder, index) => folder !== names[index]);
  if (shared === -1) return file.slice(prefix.length);
  return '../'.repeat(folders.length - shared) + names.slice(shared).join('/');
}

function parseStatus(repository: Repository, output: string): Status {
  const status: Status = { headers: new Map(), entries: [] };
  const records = output.split('\0').values();
  for (const record of records) {
    const fields = record.split(' ');
    const [kind = '', second = '', submodule = ''] = fields;
    if (kind === '#') status.headers.set(second, fields.slice(2).join(' '));
    const pathField = FIELDS_BEFORE_PATH[kind];
    if (pathField === undefined) continue;
    const name = fields.slice(pathField).join(' ');
    const path = fromRoot(repository, name).replace(/\/$/, '');
    const oldPath = kind === '2' ? fromRoot(repository, records.next().value ?? '') : undefined;
    if (!path) continue;
    // An untracked repository is listed as a folder.
    const isRepository = kind === '?' ? name.endsWith('/') : submodule.startsWith('S');
    const [staged, unstaged] = [STATES[second.charAt(0)], STATES[second.charAt(1)]];
    if (kind === '?') status.entries.push({ path, isRepository, unstaged: 'untracked' });
    else if (kind === 'u') status.entries.push({ path, isRepository, unstaged: 'conflicted' });
    else if (oldPath && unstaged === 'renamed') {
      // A rename onto a file added with `--intent-to-add`: in the working tree these are two changes.
      status.entries.push({ path: oldPath, isRepository, staged, unstaged: 'deleted' });
      status.entries.push({ path, isRepository, unstaged: 'added' });
    } else status.entries.push({ path, isRepository, staged, unstaged, ...(staged === 'renamed' && { oldPath }) });
  }
  return status;
}

/** What has changed under the project. */
export async function readStatus(repository: Repository): Promise<Status> {
  const args = ['status', '--porcelain=v2', '--branch', '-z', '--untracked-files=all', '--', '.'];
  return parseStatus(repository, (await runGit(args, repository)).stdout);
}

function overallStatus({ staged, unstaged }: StatusEntry): GitFile['status'] {
  const order = ['untracked', 'conflicted', 'deleted', 'renamed', 'added'] as const;
  return order.find((status) => status === staged || status === unstaged) ?? 'modified';
}

export function summariseStatus(repository: Repository, { headers, entries }: Status): GitView {
  const files = new Map(entries.map((entry) => [entry.path, { path: entry.path, status: overallStatus(entry) }]));
  const branch = headers.get('branch.head');
  const [ahead = 0, behind = 0] = headers.get('branch.ab')?.match(/\d+/g)?.map(Number) ?? [];
  const operation = operationUnderWay(repository);
  return {
    ...(branch !== '(detached)' && { branch }),
    ahead,
    behind,
    files: [...files.values()].slice(0, MOST_FILES_LISTED),
    changedCount: files.size,
    ...(operation && { operation }),
  };
}

/** Null with no git, and outside a working tree. Lists only what is under `root`, by its path from there. */
export async function readGitStatus(root: string, env: Record<string, string>): Promise<GitView | null> {
  const repository = await openRepository({ cwd: root, env }).catch(() => null);
  return repository && summariseStatus(repository, await readStatus(repository));
}
