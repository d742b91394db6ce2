import { opendir, readdir, realpath, stat } from 'node:fs/promises';
import path from 'node:path';
import { FailureError, messageOf } from '#shared/domain/failure.ts';
import type { FolderListing } from '#shared/ipc/requests/app.ts';
import { expandHome, isMissing } from '../platform/paths.ts';

const MAX_LISTED_FOLDERS = 2000;

/** The one spelling of a folder, by which a project is known: absolute, with links resolved. */
export async function resolveFolder(given: string): Promise<string> {
  const absolute = path.resolve(expandHome(given));
  try {
    const folder = await realpath(absolute);
    if (!(await stat(folder)).isDirectory()) throw new FailureError('folderIsFile', { path: absolute });
    await (await opendir(folder)).close();
    return folder;
  } catch (error) {
    if (error instanceof FailureError) throw error;
    if (isMissing(error)) throw new FailureError('folderMissing', { path: absolute });
    throw new FailureError('folderUnreadable', { path: absolute, detail: messageOf(error) });
  }
}

export async function listFolders(given = '~'): Promise<FolderListing> {
  const folder = await resolveFolder(given);
  const entries = await readdir(folder, { withFileTypes: true });
  const folders = entries
    .filter((entry) => entry.isDirectory() && !entry.name.startsWith('.'))
    .map(({ name }) => ({ name, path: path.join(folder, name) }))
    .sort((a, b) => a.name.localeCompare(b.name))
    .slice(0, MAX_LISTED_FOLDERS);
  const parent = path.dirname(folder);
  return { path: folder, parent: parent === folder ? undefined : parent, folders };
}
