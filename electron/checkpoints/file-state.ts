import fs, { type Stats } from 'node:fs';
import { contentHash } from '../platform/content-hash.ts';
import { errorCode, isMissing } from '../platform/paths.ts';
import type { FileStamp, FileState } from './folder-state.ts';
import { fileMode, isExecutable, LINK } from './modes.ts';

export const LARGEST_STORED_FILE = 10 * 1024 * 1024;

/** Should the file have just become a link or a pipe, opening it neither follows nor blocks. Windows has no such flags. */
const READ_FLAGS = fs.constants.O_RDONLY | (fs.constants.O_NOFOLLOW ?? 0) | (fs.constants.O_NONBLOCK ?? 0);

interface Found {
  state: FileState;
  content?: Uint8Array;
}

export function isDenied(error: unknown): boolean {
  return ['EACCES', 'EPERM', 'EBUSY', 'ENAMETOOLONG'].includes(errorCode(error) ?? '');
}

export function isUnchanged(known: FileState, stamp: Stats): boolean {
  return (
    known.settled &&
    known.ctimeMs === stamp.ctimeMs &&
    known.mtimeMs === stamp.mtimeMs &&
    known.size === stamp.size &&
    known.ino === stamp.ino &&
    known.mode === (stamp.isFile() ? fileMode(stamp) : LINK)
  );
}

/**
 * File times move in ticks, so a second write within the tick of the first leaves the stamp as it was. A stamp vouches
 * for content only if that was read after its tick. A tick is some milliseconds, or up to 2 s where times are whole.
 */
export function isSettled({ mtimeMs, ctimeMs }: FileStamp, readAt: number): boolean {
  const tickMs = mtimeMs % 1000 === 0 && ctimeMs % 10 === 0 ? 2500 : 50;
  return readAt - ctimeMs > tickMs && Math.abs(readAt - mtimeMs) > tickMs;
}

/** Undefined when no regular file is there any more. A file too large or not readable comes without `content`. */
export function readFileState(file: string, largest: number): Found | undefined {
  const readAt = Date.now();
  let descriptor: number | undefined;
  try {
    descriptor = fs.openSync(file, READ_FLAGS);
    const stats = fs.fstatSync(descriptor);
    if (!stats.isFile()) return undefined;
    if (stats.size > largest) return { state: stateOf(stats, madeUpHash(stats), true) };
    const content = fs.readFileSync(descriptor);
    return { state: stateOf(stats, contentHash(content), isSettled(stats, readAt)), content };
  } catch (error) {
    if (isMissing(error) || errorCode(error) === 'ELOOP') return undefined;
    if (!isDenied(error)) throw error;
    const stats = fs.lstatSync(file, { throwIfNoEntry: false });
    return stats && { state: stateOf(stats, madeUpHash(stats), false) };
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor);
  }
}

export function readLinkState(file: string): Found | undefined {
  const readAt = Date.now();
  try {
    const stats = fs.lstatSync(file);
    const content = fs.readlinkSync(file, 'buffer');
    const state = stateOf(stats, contentHash(content), isSettled(stats, readAt));
    return { state: { ...state, mode: LINK, executable: false }, content };
  } catch (error) {
    if (isMissing(error) || errorCode(error) === 'EINVAL') return undefined;
    throw error;
  }
}

/** Changes when the file does, and names nothing in the store. */
export function madeUpHash({ size, mtimeMs }: Pick<FileStamp, 'size' | 'mtimeMs'>): string {
  return contentHash(Buffer.from(`\0not stored: ${size} bytes, written at ${mtimeMs}`));
}

function stateOf(stats: Stats, hash: string, settled: boolean): FileState {
  const { size, mtimeMs, ctimeMs, ino } = stats;
  const mode = fileMode(stats);
  return { hash, executable: isExecutable(mode), mode, size, mtimeMs, ctimeMs, ino, settled };
}
