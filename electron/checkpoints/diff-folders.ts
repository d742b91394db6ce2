import type { FileDelta, FileVersion } from './checkpoints.ts';
import { childPath, emptyListing, type Listing } from './folder-state.ts';

/**
 * The files that differ between two folders, by path. Folders that are `===` are not opened.
 * What either side left out is unknown there, not absent: an undo must not delete or overwrite a file merely because
 * an ignore rule came or went.
 */
export async function diffFolders<Folder>(
  beforeRoot: Folder | undefined,
  afterRoot: Folder,
  open: (folder: Folder) => Listing<FileVersion, Folder> | Promise<Listing<FileVersion, Folder>>,
): Promise<FileDelta[]> {
  const deltas: FileDelta[] = [];

  async function visit(folder: string, beforeFolder?: Folder, afterFolder?: Folder): Promise<void> {
    const before = beforeFolder === undefined ? emptyListing<FileVersion, Folder>() : await open(beforeFolder);
    const after = afterFolder === undefined ? emptyListing<FileVersion, Folder>() : await open(afterFolder);
    const isKnown = (name: string): boolean => !before.leftOut.has(name) && !after.leftOut.has(name);
    for (const name of differingNames(before.files, after.files).filter(isKnown)) {
      const [was, is] = [versionOf(before.files.get(name)), versionOf(after.files.get(name))];
      if (was?.hash === is?.hash && was?.executable === is?.executable) continue;
      deltas.push({ path: childPath(folder, name), before: was, after: is });
    }
    for (const name of differingNames(before.folders, after.folders).filter(isKnown)) {
      await visit(childPath(folder, name), before.folders.get(name), after.folders.get(name));
    }
  }

  await visit('', beforeRoot, afterRoot);
  return deltas.sort((a, b) => (a.path < b.path ? -1 : 1));
}

function differingNames<Value>(before: Map<string, Value>, after: Map<string, Value>): string[] {
  const names: string[] = [];
  for (const [name, value] of after) if (before.get(name) !== value) names.push(name);
  for (const name of before.keys()) if (!after.has(name)) names.push(name);
  return names;
}

function versionOf(file: FileVersion | undefined): FileVersion | null {
  return file ? { hash: file.hash, executable: file.executable } : null;
}
