import { createHash } from 'node:crypto';
import { copyFile, lstat, mkdir, readdir, readFile, readlink, rm, symlink, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { FailureError } from '#shared/domain/failure.ts';

export const MOST_FILES = 2000;
export const MOST_BYTES: number = 30 * 1024 * 1024;

export function tooLarge(): FailureError {
  return new FailureError('rigorFindTooLarge', { files: MOST_FILES, megabytes: MOST_BYTES / 1024 / 1024 });
}

interface TreeEntry {
  /** From the tree's root, with forward slashes. */
  name: string;
  kind: 'folder' | 'file' | 'link';
}

/** Parents come first, and no link is followed. Special files are left out, and all that is named `skipped`. */
export async function listTree(root: string, skipped?: string): Promise<TreeEntry[]> {
  const entries: TreeEntry[] = [{ name: '.', kind: 'folder' }];
  let bytes = 0;
  for (const { name: folder, kind } of entries) {
    for (const child of kind === 'folder' ? (await readdir(path.join(root, folder))).sort() : []) {
      if (child === skipped) continue;
      const name = path.posix.join(folder, child);
      const stats = await lstat(path.join(root, name));
      if (stats.isSymbolicLink()) entries.push({ name, kind: 'link' });
      else if (stats.isDirectory()) entries.push({ name, kind: 'folder' });
      else if (stats.isFile()) entries.push({ name, kind: 'file' });
      bytes += stats.isFile() ? stats.size : 0;
      if (entries.length > MOST_FILES + 1 || bytes > MOST_BYTES) throw tooLarge();
    }
  }
  return entries;
}

/** Links stay links, so that the scan sees where they lead. A repository's own data stays behind. */
export async function copyTree(from: string, to: string): Promise<void> {
  for (const { name, kind } of await listTree(from, '.git')) {
    const [source, copy] = [path.join(from, name), path.join(to, name)];
    if (kind === 'folder') await mkdir(copy, { recursive: true });
    if (kind === 'file') await copyFile(source, copy);
    if (kind !== 'link') continue;
    const target = await readlink(source);
    // Windows makes links only for some users. Git does the same there.
    await symlink(target, copy).catch(() => writeFile(copy, target));
  }
}

export async function digestTree(root: string): Promise<string> {
  const hash = createHash('sha256');
  for (const { name, kind } of await listTree(root)) {
    const file = path.join(root, name);
    const content = kind === 'folder' ? '' : await (kind === 'link' ? readlink(file) : readFile(file));
    hash.update(JSON.stringify([name, kind, Buffer.byteLength(content)])).update(content);
  }
  return hash.digest('hex');
}

export function removeTree(folder: string): Promise<void> {
  return rm(folder, { recursive: true, force: true, maxRetries: 5 });
}
