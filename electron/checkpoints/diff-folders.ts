import type { FileDelta, FileVersion } from './checkpoints.ts';
import { childPath, emptyListing, type FileState, type FolderState } from './folder-state.ts';

/**
 * The files that differ between two scans, by path. Folders that are `===` are not opened.
 * What either side left out is unknown there, not absent: a file has not changed merely because an ignore rule came or
 * went.
 */
export function diffFolders(beforeRoot: FolderState | undefined, afterRoot: FolderState): FileDelta[] {
  const deltas: FileDelta[] = [];
  const nothing = emptyListing<FileState, FolderState>();

  function visit(folder: string, before = nothing, after = nothing): void {
    const isKnown = (name: string): boolean => !before.leftOut.has(name) && !after.leftOut.has(name);
    for (const name of differingNames(before.files, after.files).filter(isKnown)) {
      const [was, is] = [versionOf(before.files.get(name)), versionOf(after.files.get(name))];
      if (was?.hash === is?.hash && was?.executable === is?.executable) continue;
      deltas.push({ path: childPath(folder, name), before: was, after: is });
    }
    for (const name of differingNames(before.folders, after.folders).filter(isKnown)) {
      visit(childPath(folder, name), before.folders.get(name), after.folders.get(name));
    }
  }

  visit('', beforeRoot, afterRoot);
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
