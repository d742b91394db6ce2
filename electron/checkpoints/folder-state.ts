import type { FileVersion } from './checkpoints.ts';

/** What a file's status said when its content was read. */
export interface FileStamp {
  size: number;
  mtimeMs: number;
  ctimeMs: number;
  ino: number;
}

export interface FileState extends FileVersion, FileStamp {
  mode: number;
  /** False while the content could still change without changing the stamp. Such a file is read again. */
  settled: boolean;
}

/** One folder's entries, in the index or in a stored checkpoint. */
export interface Listing<File, Folder> {
  files: Map<string, File>;
  folders: Map<string, Folder>;
  /** Entries that were there but were not looked at: ignored ones, caches, and folders that cannot be read. */
  leftOut: Set<string>;
}

/** A folder as a scan saw it. It never changes afterwards, so the next scan shares every folder that is the same. */
export interface FolderState extends Listing<FileState, FolderState> {
  /** Links, and those of the `leftOut` files that are followed. Checkpoints hold them, but scans do not tell of them. */
  extras: Map<string, FileState>;
  /** Names the ignore rules that its entries were judged by. */
  rulesKey: string;
  /** Here and in all folders below. */
  fileCount: number;
}

export function emptyListing<File, Folder>(): Listing<File, Folder> {
  return { files: new Map(), folders: new Map(), leftOut: new Set() };
}

export function childPath(folder: string, name: string): string {
  return folder ? `${folder}/${name}` : name;
}
