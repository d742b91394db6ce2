import { lstat, readFile, readlink } from 'node:fs/promises';
import path from 'node:path';
import { FailureError } from '#shared/domain/failure.ts';
import type { GitArea, GitDiff, GitHunk } from '#shared/domain/git.ts';
import { contentHash, digest } from '../platform/content-hash.ts';
import { isMissing } from '../platform/paths.ts';
import { applyPatch, findHunks, splitLines } from './hunks.ts';
import { type Repository, resolveCommit } from './repository.ts';
import { literal, runGitForBytes } from './run-git.ts';
import { changeIn, readStatus, type StatusEntry, type Stored } from './status.ts';
import { compare, describeSubmodule, isRegularFile, MAX_SHOWN_BYTES, NOTHING, readStored } from './versions.ts';

/** A save can land between our read of a file and git's. */
const TRIES = 3;

interface Sides {
  /** Both as git stores them. Undefined when too large. */
  before?: Buffer;
  after?: Buffer;
  /** The bytes that git's line-end conversion and filters made `after` from. */
  onDisk?: Buffer;
}

/** One hunk, with the lines that it was found in. */
export interface FoundHunk {
  path: string;
  hunk: GitHunk;
  before: string[];
  after: string[];
  onDisk?: Buffer;
  inIndex: Stored;
}

/** Undefined when it is too large to show. A link is its target's name, and is never followed. */
async function readWorkingFile(file: string): Promise<Buffer | undefined> {
  try {
    const stats = await lstat(file);
    if (stats.isSymbolicLink()) return await readlink(file, 'buffer');
    return stats.isFile() && stats.size <= MAX_SHOWN_BYTES ? await readFile(file) : undefined;
  } catch (error) {
    if (isMissing(error)) return NOTHING;
    throw error;
  }
}

function isEdit(entry: StatusEntry, area: GitArea): boolean {
  const modes = [entry.inIndex?.mode, area === 'staged' ? entry.inHead?.mode : entry.modeOnDisk];
  return (entry[area] === 'modified' || entry[area] === 'renamed') && modes.every(isRegularFile);
}

async function unstagedSides(repository: Repository, entry: StatusEntry): Promise<Sides> {
  const file = path.join(repository.cwd, entry.path);
  const before = await readStored(repository, entry.unstaged === 'added' ? undefined : entry.inIndex);
  if (entry.unstaged === 'deleted') return { before, after: NOTHING };
  if (entry.isRepository) {
    return { before, after: describeSubmodule((await resolveCommit({ ...repository, cwd: file }, 'HEAD')) ?? '') };
  }
  for (let tries = 0; tries < TRIES; tries++) {
    const onDisk = await readWorkingFile(file);
    if (!before || !onDisk || !isEdit(entry, 'unstaged')) return { before, after: onDisk };
    // Only git knows what its conversions make of the file, and a patch tells that without storing anything.
    const patch = ['diff-files', '--patch', '--unified=0', '--text', '--no-ext-diff', '--no-textconv'];
    const args = ['-c', 'diff.suppressBlankEmpty=false', ...patch, '--', literal(entry.path)];
    const { stdout } = await runGitForBytes(args, repository);
    if ((await readWorkingFile(file))?.equals(onDisk)) return { before, after: applyPatch(before, stdout), onDisk };
  }
  throw new FailureError('gitDiffChanged', { path: entry.path });
}

async function analyse(repository: Repository, file: string, wanted: GitArea) {
  const entries = (await readStatus(repository)).entries.filter((entry) => entry.path === file);
  const areas = (['unstaged', 'staged'] as const).filter((area) => entries.some((entry) => entry[area]));
  const area = areas.includes(wanted) ? wanted : areas[0];
  const entry = area && entries.find((candidate) => candidate[area]);
  if (!area || !entry) return undefined;
  const { inHead, inIndex, modeOnDisk } = entry;
  const sides: Sides =
    area === 'staged'
      ? { before: await readStored(repository, inHead), after: await readStored(repository, inIndex) }
      : await unstagedSides(repository, entry);
  const modeChanged = isEdit(entry, area) && inIndex?.mode !== (area === 'staged' ? inHead?.mode : modeOnDisk);
  const { encoding, ...comparison } = await compare(sides.before, sides.after, modeChanged);
  const splits = encoding !== undefined && isEdit(entry, area);
  const [before = [], after = []] = [sides.before, sides.after].map((side) =>
    splits && side ? splitLines(side, encoding) : [],
  );
  const diff: GitDiff = {
    ...changeIn(area, entry),
    ...comparison,
    area,
    inBoth: areas.length > 1,
    hunks: await findHunks(before, after),
    version: digest([
      area,
      inIndex,
      ...[sides.before, sides.after, sides.onDisk].map((side) => side && contentHash(side)),
    ]),
  };
  return { diff, before, after, onDisk: sides.onDisk, inIndex };
}

/** Of the other area if the file has changes only there. */
export async function readFileDiff(repository: Repository, file: string, area: GitArea): Promise<GitDiff | null> {
  return (await analyse(repository, file, area))?.diff ?? null;
}

export interface HunkRef {
  path: string;
  version: string;
  index: number;
}

/** Fails unless both versions of the file are still those that the hunk was shown for. */
export async function findHunk(repository: Repository, area: GitArea, ref: HunkRef): Promise<FoundHunk> {
  const found = await analyse(repository, ref.path, area);
  const hunk = found?.diff.hunks[ref.index];
  if (!hunk || !found.inIndex || found.diff.area !== area || found.diff.version !== ref.version) {
    throw new FailureError('gitDiffChanged', { path: ref.path });
  }
  return { ...found, path: ref.path, hunk, inIndex: found.inIndex };
}
