import { existsSync, statSync } from 'node:fs';
import { readFile, rmdir, stat } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileMode } from '../checkpoints/modes.ts';
import { contentHash } from '../platform/content-hash.ts';
import { isMissing, relativeInside } from '../platform/paths.ts';

const MAX_BYTES = 64 * 1024 * 1024;
/** File times come from a coarser clock than ours. */
const FILE_CLOCK_LAG_MS = 20;

export interface DiskFile {
  content: Uint8Array;
  hash: string;
  executable: boolean;
  mode: number;
  modifiedAt: number;
}

/** `other`: a folder, a device or a huge file, none of which we ever replace. */
export async function readDiskFile(file: string): Promise<DiskFile | 'other' | null> {
  try {
    const stats = await stat(file);
    if (!stats.isFile() || stats.size > MAX_BYTES) return 'other';
    const content = await readFile(file);
    return {
      content,
      hash: contentHash(content),
      executable: (stats.mode & 0o100) !== 0,
      mode: fileMode(stats),
      modifiedAt: stats.mtimeMs,
    };
  } catch (error) {
    if (isMissing(error)) return null;
    throw error;
  }
}

/**
 * Python's bytecode cache, among others, knows a file by its size and its time in whole seconds. A write that changed
 * neither would be judged by the code that it replaced.
 */
export async function waitUntilDistinct(present: DiskFile, content: Uint8Array): Promise<void> {
  if (present.content.byteLength !== content.byteLength) return;
  const wait = (Math.floor(present.modifiedAt / 1000) + 1) * 1000 + FILE_CLOCK_LAG_MS - Date.now();
  if (wait > 0 && wait <= 1000 + FILE_CLOCK_LAG_MS) await sleep(wait);
}

export function stampNow(file: string): string | undefined {
  try {
    const { ino, size, ctimeMs } = statSync(file);
    return `${ino} ${size} ${ctimeMs}`;
  } catch {
    return undefined;
  }
}

export function topmostMissingFolder(file: string): string | undefined {
  let missing: string | undefined;
  for (let folder = path.dirname(file); folder !== missing && !existsSync(folder); folder = path.dirname(folder)) {
    missing = folder;
  }
  return missing;
}

/** Removes the folders of `file` from the inside out, as far as `topmost`, while they are empty. */
export async function removeEmptyFolders(file: string, topmost: string): Promise<void> {
  for (let folder = path.dirname(file); relativeInside(topmost, folder) !== undefined; folder = path.dirname(folder)) {
    try {
      await rmdir(folder);
    } catch {
      return;
    }
  }
}
