import type { GitArea, GitChange, GitFile, GitView } from '#shared/domain/git.ts';
import { openRepository, operationUnderWay, type Repository } from './repository.ts';
import { runGit } from './run-git.ts';

const MOST_FILES_LISTED = 200;

/** For each kind of record in `--porcelain=v2`, the number of fields before the path. */
const FIELDS_BEFORE_PATH: Record<string, number> = { '1': 8, '2': 9, u: 10, '?': 1 };

/** A file as HEAD or the index holds it. */
export interface Stored {
  mode: string;
  hash: string;
}

export interface StatusEntry {
  /** From the project's root. */
  path: string;
  /** What it was called before a staged rename. */
  oldPath?: string;
  /** The index against HEAD. */
  staged?: GitFile['status'];
  /** The working tree against the index. */
  unstaged?: GitFile['status'];
  /** A submodule, or an untracked repository inside this one. */
  isRepository: boolean;
  inHead?: Stored;
  /** For a file in conflict, our side. */
  inIndex?: Stored;
  /** The mode in the working tree, where git has looked at it. */
  modeOnDisk?: string;
}

export interface Status {
  headers: Map<string, string>;
  /** A file that was taken out of the index but is still on disk has two. */
  entries: StatusEntry[];
}

export const STATES: Record<string, GitFile['status']> = {
  A: 'added',
  C: 'added',
  D: 'deleted',
  M: 'modified',
  R: 'renamed',
  T: 'modified',
};

export function stored(mode: string | undefined, hash: string | undefined): Stored | undefined {
  return mode && hash && mode !== '000000' ? { mode, hash } : undefined;
}

function entriesOf(fields: string[], path: string, oldPath: string | undefined): StatusEntry[] {
  const [kind, states = '', submodule = ''] = fields;
  // An untracked repository is listed as a folder.
  if (kind === '?') return [{ path: path.replace(/\/$/, ''), isRepository: path.endsWith('/'), unstaged: 'untracked' }];
  const isRepository = submodule.startsWith('S');
  if (kind === 'u') return [{ path, isRepository, unstaged: 'conflicted', inIndex: stored(fields[4], fields[8]) }];
  const [staged, unstaged] = [STATES[states.charAt(0)], STATES[states.charAt(1)]];
  const versions = { inHead: stored(fields[3], fields[6]), inIndex: stored(fields[4], fields[7]) };
  if (oldPath && unstaged === 'renamed') {
    // A rename onto a file that was added with `--intent-to-add`. In the working tree these are two changes.
    return [
      { path: oldPath, isRepository, staged, unstaged: 'deleted', ...versions },
      { path, isRepository, unstaged: 'added' },
    ];
  }
  const renamed = staged === 'renamed' && { oldPath };
  return [{ path, isRepository, staged, unstaged, ...versions, modeOnDisk: fields[5], ...renamed }];
}

function parseStatus(output: string, prefix: string): Status {
  const status: Status = { headers: new Map(), entries: [] };
  const records = output.split('\0').values();
  for (const record of records) {
    const fields = record.split(' ');
    const [kind = '', header = ''] = fields;
    if (kind === '#') status.headers.set(header, fields.slice(2).join(' '));
    const pathField = FIELDS_BEFORE_PATH[kind];
    if (pathField === undefined) continue;
    const path = fields.slice(pathField).join(' ').slice(prefix.length);
    const oldPath = kind === '2' ? records.next().value?.slice(prefix.length) : undefined;
    if (path) status.entries.push(...entriesOf(fields, path, oldPath));
  }
  return status;
}

/** What has changed under the project. */
export async function readStatus(repository: Repository): Promise<Status> {
  const args = ['status', '--porcelain=v2', '--branch', '-z', '--untracked-files=all', '--', '.'];
  return parseStatus((await runGit(args, repository)).stdout, repository.prefix);
}

export function changeIn(area: GitArea, entry: StatusEntry): GitChange {
  const { path, oldPath, isRepository } = entry;
  const status = entry[area] ?? 'modified';
  return { path, status, ...(status === 'renamed' && { oldPath }), ...(isRepository && { isRepository }) };
}

function overallStatus({ staged, unstaged }: StatusEntry): GitFile['status'] {
  const order = ['untracked', 'conflicted', 'deleted', 'renamed', 'added'] as const;
  return order.find((status) => status === staged || status === unstaged) ?? 'modified';
}

function summariseStatus(repository: Repository, { headers, entries }: Status): GitView {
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
