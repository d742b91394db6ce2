import { unlinkSync } from 'node:fs';
import { chmod, lstat, readlink } from 'node:fs/promises';
import path from 'node:path';
import { LINK, permissionsOf } from '../checkpoints/modes.ts';
import { linkAtomically, type WriteOptions, writeAtomically } from '../platform/atomic-write.ts';
import { contentHash } from '../platform/content-hash.ts';
import { isMissing } from '../platform/paths.ts';
import { resolveLinks } from '../platform/real-path.ts';
import { type DiskFile, readDiskFile } from './disk.ts';

/** Like `readDiskFile`, but a link is itself the entry, and its content is its target. */
export async function readDiskEntry(file: string): Promise<DiskFile | 'other' | null> {
  const stats = await lstat(file).catch((error: unknown) => {
    if (!isMissing(error)) throw error;
  });
  if (!stats?.isSymbolicLink()) return readDiskFile(file);
  const content = await readlink(file, 'buffer');
  return { content, hash: contentHash(content), executable: false, mode: LINK, modifiedAt: stats.mtimeMs };
}

/** Checkpoints never go through a link. If one has replaced a folder since, a write would land somewhere else. */
export async function isBehindLink(root: string, name: string): Promise<boolean> {
  if (path.isAbsolute(name)) return false;
  const folder = path.dirname(path.join(await resolveLinks(root), name));
  return path.relative(folder, await resolveLinks(folder)) !== '';
}

/** Makes `file` hold `content`, or removes it. Given a `mode`, a link that is there is replaced and not followed. */
export async function putOnDisk(
  file: string,
  present: DiskFile | null,
  { content, mode, executable }: { content: Uint8Array | null; mode?: number; executable?: boolean },
  beforeCommit: NonNullable<WriteOptions['beforeCommit']>,
): Promise<void> {
  if (!content) {
    await beforeCommit();
    unlinkSync(file);
  } else if (mode === LINK) await linkAtomically(file, content, { beforeCommit });
  else if (mode !== undefined && present && present.mode !== LINK && present.hash === contentHash(content)) {
    await beforeCommit();
    await chmod(file, permissionsOf(mode));
  } else {
    const permissions = mode === undefined ? undefined : permissionsOf(mode);
    await writeAtomically(file, content, {
      executable,
      permissions,
      replaceLink: present?.mode === LINK,
      beforeCommit,
    });
  }
}
