import { existsSync } from 'node:fs';
import path from 'node:path';
import type { GitFile, GitView } from '#shared/domain/git.ts';
import { runGit } from './run-git.ts';

const MOST_FILES_LISTED = 200;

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

/** For each kind of record in `--porcelain=v2`, the number of fields before the path. */
const FIELDS_BEFORE_PATH: Record<string, number> = { '1': 8, '2': 9, u: 10, '?': 1 };

/** Null with no git, and outside a working tree. Lists only what is under `root`, by its path from there. */
export async function readGitStatus(root: string, env: Record<string, string>): Promise<GitView | null> {
  const options = { cwd: root, env };
  const place = await runGit(
    ['rev-parse', '--is-inside-work-tree', '--absolute-git-dir', '--show-prefix'],
    options,
  ).catch(() => undefined);
  const [isInside, gitFolder = '', prefix = ''] = place?.stdout.split('\n') ?? [];
  if (isInside !== 'true') return null;

  const { stdout } = await runGit(
    ['status', '--porcelain=v2', '--branch', '-z', '--untracked-files=all', '--', '.'],
    options,
  );
  const { headers, files } = parseStatus(stdout, prefix);
  const branch = headers.get('branch.head');
  const [ahead = 0, behind = 0] = headers.get('branch.ab')?.match(/\d+/g)?.map(Number) ?? [];
  const operation = OPERATIONS.find(([name]) => existsSync(path.join(gitFolder, name)))?.[1];
  return {
    ...(branch !== '(detached)' && { branch }),
    ahead,
    behind,
    files: files.slice(0, MOST_FILES_LISTED),
    changedCount: files.length,
    ...(operation && { operation }),
  };
}

function parseStatus(output: string, prefix: string): { headers: Map<string, string>; files: GitFile[] } {
  const headers = new Map<string, string>();
  // By path: a file that was taken out of the index but is still on disk has two records.
  const files = new Map<string, GitFile>();
  const records = output.split('\0').values();
  for (const record of records) {
    const fields = record.split(' ');
    const [kind = '', second = ''] = fields;
    if (kind === '#') headers.set(second, fields.slice(2).join(' '));
    // The path that it had before the rename.
    if (kind === '2') records.next();
    const pathField = FIELDS_BEFORE_PATH[kind];
    if (pathField === undefined) continue;
    // An untracked repository inside this one is listed as a folder.
    const file = fields.slice(pathField).join(' ').slice(prefix.length).replace(/\/$/, '');
    if (file) files.set(file, { path: file, status: statusOf(kind, second) });
  }
  return { headers, files: [...files.values()] };
}

/** `states` is two letters: the index against HEAD, and the working tree against the index. */
function statusOf(kind: string, states: string): GitFile['status'] {
  if (kind === '?') return 'untracked';
  if (kind === 'u') return 'conflicted';
  if (states.includes('D')) return 'deleted';
  if (states.includes('R')) return 'renamed';
  return /[AC]/.test(states) ? 'added' : 'modified';
}
