import { lstat, mkdir, rmdir } from 'node:fs/promises';
import path from 'node:path';
import { FOLDER } from '../checkpoints/modes.ts';
import { removeEmptyFolders, topmostMissingFolder } from './disk.ts';
import { isBehindLink } from './disk-entry.ts';
import type { LedgerEntry } from './ledger.ts';
import type { Undoing } from './undo-file.ts';

/** One that holds something by now stays. */
export function removeFolder({ workspace, writer }: Undoing, name: string): Promise<void> {
  return workspace.changeFolders([name], async () => {
    if (await isBehindLink(workspace.root, name)) return;
    try {
      await rmdir(path.resolve(workspace.root, name));
    } catch {
      return;
    }
    workspace.ledger.record([{ ...writer, path: name, before: null, after: null, beforeMode: FOLDER }]);
  });
}

export function restoreFolder({ workspace, writer }: Undoing, name: string): Promise<void> {
  return workspace.changeFolders([name], async () => {
    const folder = path.resolve(workspace.root, name);
    if ((await lstat(folder).catch(() => undefined)) || (await isBehindLink(workspace.root, name))) return;
    const createdFolder = topmostMissingFolder(folder);
    await mkdir(folder, { recursive: true });
    workspace.ledger.record([{ ...writer, path: name, before: null, after: null, afterMode: FOLDER, createdFolder }]);
  });
}

/** Removes the folders that were made for these entries, as far as they are empty. */
export async function removeCreatedFolders({ workspace }: Undoing, entries: readonly LedgerEntry[]): Promise<void> {
  const made = entries.filter(({ createdFolder }) => createdFolder !== undefined).toReversed();
  if (made.length === 0) return;
  await workspace.changeFolders(
    made.map((entry) => entry.path),
    async () => {
      for (const { path: name, createdFolder = '' } of made) {
        if (await isBehindLink(workspace.root, name)) continue;
        await removeEmptyFolders(path.resolve(workspace.root, name), createdFolder);
      }
    },
  );
}
