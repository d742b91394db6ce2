import { randomBytes } from 'node:crypto';
import { renameSync, type Stats } from 'node:fs';
import { type FileHandle, mkdir, open, readdir, rm, stat, symlink } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { errorCode, isMissing } from './paths.ts';
import { resolveLinks } from './real-path.ts';

/** On Windows a virus scanner or an indexer holds a fresh file for a moment, and the rename fails meanwhile. */
const RENAME_DELAYS_MS = process.platform === 'win32' ? [10, 30, 100, 300, 600, 1000] : [];
const BUSY = new Set(['EPERM', 'EACCES', 'EBUSY']);

export interface WriteOptions {
  /** Sets or clears the execute bits. When absent, they stay as they are. */
  executable?: boolean;
  /** Sets all the permission bits. */
  permissions?: number;
  /** The file is a link, and is to be replaced by a plain one. */
  replaceLink?: boolean;
  /** Called just before each try of the rename. A throw cancels the write. */
  beforeCommit?: () => Promise<void> | void;
}

/** A reader, or a crash, finds the old content or the new and nothing in between. A link stays a link. */
export async function writeAtomically(file: string, content: Uint8Array, options: WriteOptions = {}): Promise<void> {
  const { permissions, replaceLink } = options;
  const target = replaceLink ? path.resolve(file) : await resolveLinks(path.resolve(file));
  const previous = replaceLink ? undefined : await statIfThere(target);
  const temporary = await temporaryBeside(target);
  const newFileMode = options.executable ? 0o777 : 0o666;
  // The copy of a private file must not be readable by others even for a moment.
  const handle = await open(temporary, 'wx', previous ? 0o600 : (permissions ?? newFileMode));
  try {
    try {
      await handle.writeFile(content);
      if (previous) await inherit(handle, previous, options.executable);
      if (permissions !== undefined && process.platform !== 'win32') await setMode(handle, permissions);
      await handle.sync();
    } finally {
      await handle.close();
    }
    await commit(temporary, target, options);
  } catch (error) {
    await rm(temporary, { force: true });
    throw error;
  }
}

/** Makes `file` a symbolic link, in place of whatever file or link it is. */
export async function linkAtomically(file: string, target: Uint8Array, options: WriteOptions = {}): Promise<void> {
  const temporary = await temporaryBeside(file);
  await symlink(Buffer.from(target), temporary);
  try {
    await commit(temporary, file, options);
  } catch (error) {
    await rm(temporary, { force: true });
    throw error;
  }
}

/** What a write leaves in its folder when its process is killed. */
export async function removeUnfinishedWrites(folder: string): Promise<void> {
  const names = await readdir(folder).catch(() => []);
  for (const name of names.filter((each) => /^\.greenloop-[\da-f]{16}\.tmp$/.test(each))) {
    await rm(path.join(folder, name), { force: true }).catch(() => undefined);
  }
}

function statIfThere(file: string): Promise<Stats | undefined> {
  return stat(file).catch((error: unknown) => {
    if (isMissing(error)) return undefined;
    throw error;
  });
}

async function temporaryBeside(file: string): Promise<string> {
  await mkdir(path.dirname(file), { recursive: true });
  return path.join(path.dirname(file), `.greenloop-${randomBytes(8).toString('hex')}.tmp`);
}

async function inherit(handle: FileHandle, previous: Stats, executable: boolean | undefined): Promise<void> {
  // Only root may give a file away, but anyone may keep a group that they belong to.
  await handle
    .chown(previous.uid, previous.gid)
    .catch(() => handle.chown(-1, previous.gid))
    .catch(() => undefined);
  let mode = previous.mode & 0o7777;
  if (executable === false) mode &= ~0o111;
  if (executable && (mode & 0o111) === 0) mode |= (mode & 0o444) >> 2;
  await setMode(handle, mode);
}

async function setMode(handle: FileHandle, mode: number): Promise<void> {
  await handle.chmod(mode).catch((error: unknown) => {
    // FAT and some network shares have no modes.
    if (!['ENOTSUP', 'ENOSYS', 'EPERM'].includes(errorCode(error) ?? '')) throw error;
  });
}

async function commit(temporary: string, target: string, { beforeCommit }: WriteOptions): Promise<void> {
  for (let attempt = 0; ; attempt++) {
    await beforeCommit?.();
    try {
      // Blocking, so that nothing comes between the last check and the rename.
      return renameSync(temporary, target);
    } catch (error) {
      const wait = RENAME_DELAYS_MS[attempt];
      if (wait === undefined || !BUSY.has(errorCode(error) ?? '')) throw error;
      await delay(wait);
    }
  }
}
