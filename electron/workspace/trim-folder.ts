import { readdir, rm, stat } from 'node:fs/promises';
import path from 'node:path';

/** Removes a folder's oldest files until the rest is within both limits. The newest one always stays. */
export async function trimFolder(folder: string, most: { bytes: number; files: number }): Promise<void> {
  const files: { file: string; size: number; mtimeMs: number }[] = [];
  for (const name of await readdir(folder).catch(() => [])) {
    const file = path.join(folder, name);
    const stats = await stat(file).catch(() => undefined);
    if (stats?.isFile()) files.push({ file, size: stats.size, mtimeMs: stats.mtimeMs });
  }
  let bytes = 0;
  for (const [index, { file, size }] of files.sort((a, b) => b.mtimeMs - a.mtimeMs).entries()) {
    bytes += size;
    if (index > 0 && (bytes > most.bytes || index >= most.files)) await rm(file, { force: true });
  }
}
