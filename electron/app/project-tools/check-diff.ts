import { lstat, readFile } from 'node:fs/promises';
import path from 'node:path';
import type { Cheat } from '#shared/domain/autofix.ts';
import { FailureError } from '#shared/domain/failure.ts';
import { findCheatsInEdit } from '../../cheats/find-cheats.ts';
import { findCheatsInWorker } from '../../cheats/in-worker.ts';
import type { ChangedFile } from '../../cheats/source.ts';
import { openRepository, type Repository, resolveCommit } from '../../git/repository.ts';
import { runGit, runGitForBytes } from '../../git/run-git.ts';
import { contentHash } from '../../platform/content-hash.ts';
import { decodeText } from '../../platform/text-file.ts';
import type { Project } from '../project.ts';

const MOST_FILES = 5000;
const MAX_FILE_BYTES = 16 * 1024 * 1024;
const REGULAR_FILE = /^100/;

export interface DiffCheck {
  files: string[];
  cheats: Cheat[];
}

async function fieldsOf(args: string[], repository: Repository): Promise<string[]> {
  return (await runGit(args, repository)).stdout.split('\0').filter(Boolean);
}

/** By path: the blob that each changed file had at `commit`, if it was a file then. */
async function changedSince(commit: string, repository: Repository): Promise<Map<string, string | undefined>> {
  const untracked = await fieldsOf(['ls-files', '-z', '--others', '--exclude-standard'], repository);
  const changed = new Map<string, string | undefined>(untracked.map((name) => [name, undefined]));
  const fields = await fieldsOf(
    ['diff', '-z', '--raw', '--no-abbrev', '--no-renames', '--relative', commit, '--'],
    repository,
  );
  for (let index = 0; index < fields.length; index += 2) {
    const [mode = '', , blob] = fields[index]?.slice(1).split(' ') ?? [];
    changed.set(fields[index + 1] ?? '', REGULAR_FILE.test(mode) ? blob : undefined);
  }
  return changed;
}

/** One zero byte makes a file binary to us, but not to its compiler. Of a real binary, only the change matters. */
async function textOf(bytes: Buffer): Promise<string> {
  const decoded = await decodeText(bytes);
  if (decoded) return decoded.text;
  const text = bytes.toString();
  return text.includes('\uFFFD') ? contentHash(bytes) : text;
}

async function baseCommit(base: string | undefined, repository: Repository): Promise<string> {
  const commit = await resolveCommit(repository, base ?? 'HEAD');
  if (commit) return commit;
  if (base !== undefined) throw new FailureError('diffBaseUnknown', { base });
  // Before the first commit, everything is new.
  return (await runGit(['hash-object', '-t', 'tree', '--stdin'], repository)).stdout.trim();
}

/** The cheat check on all that differs from `base`, by default the last commit: staged, unstaged and untracked. */
export async function checkDiff(
  { root, env, setup }: Project,
  base: string | undefined,
  signal: AbortSignal,
): Promise<DiffCheck> {
  const repository = await openRepository({ cwd: root, env, signal });
  if (!repository) throw new FailureError('diffNeedsGit');
  const changed = await changedSince(await baseCommit(base, repository), repository);
  if (changed.size > MOST_FILES) throw new FailureError('diffTooLarge', { files: changed.size, limit: MOST_FILES });

  const files: ChangedFile[] = [];
  const unread: Cheat[] = [];
  for (const [name, blob] of changed) {
    signal.throwIfAborted();
    const stats = await lstat(path.join(root, name)).catch(() => undefined);
    if (stats && stats.size > MAX_FILE_BYTES) unread.push({ kind: 'unchecked', subject: name });
    else if (blob || stats?.isFile()) {
      const before = blob && (await textOf((await runGitForBytes(['cat-file', 'blob', blob], repository)).stdout));
      const after = stats?.isFile() ? await textOf(await readFile(path.join(root, name))) : undefined;
      files.push({ path: name, before, after });
    }
  }

  const commands = setup.config.builds.flatMap(({ cwd, command, scriptBodies }) =>
    [command, ...scriptBodies].map((text) => ({ cwd, text })),
  );
  // A configuration that is not committed yet loosens nothing.
  const edited = files.filter(({ before, after }) => before !== undefined && before !== after).map((file) => file.path);
  const inFolder = findCheatsInEdit({ paths: edited, definitionsBefore: new Map(), definitionsAfter: new Map() });
  const inFiles = await findCheatsInWorker(files, { commands, signal });
  return { files: [...changed.keys()].sort(), cheats: [...inFolder, ...inFiles, ...unread] };
}
