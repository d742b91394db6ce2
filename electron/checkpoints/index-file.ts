import { readFileSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import type { FolderState } from './folder-state.ts';
import { plainMode } from './modes.ts';
import type { ObjectSizes } from './object-store.ts';

/** Raise it when the rows change, or the names that are always skipped: an index of another version is dropped. */
const VERSION = 1;

type FileRow = [
  name: string,
  hash: string,
  executable: boolean,
  size: number,
  mtimeMs: number,
  ctimeMs: number,
  ino: number,
  objectSize: number,
  mode?: number,
];
type FolderRow = [name: string, rulesKey: string, files: FileRow[], folders: FolderRow[]];

/** It only saves work: a full scan checks all of it against the disk, so it may be old or absent. */
export interface SavedIndex {
  root: FolderState;
  objectSizes: ObjectSizes;
}

export function encodeIndex(root: FolderState, objectSize: (hash: string) => number | undefined): string {
  const rowOf = (folderName: string, folder: FolderState): FolderRow => [
    folderName,
    folder.rulesKey,
    Array.from(folder.files)
      .filter(([, file]) => file.settled)
      .map(([name, { hash, executable, size, mtimeMs, ctimeMs, ino, mode }]) => {
        return [name, hash, executable, size, mtimeMs, ctimeMs, ino, objectSize(hash) ?? 0, mode];
      }),
    Array.from(folder.folders, ([name, inner]) => rowOf(name, inner)),
  ];
  const body = JSON.stringify(rowOf('', root));
  return `${headerOf(body)}\n${body}`;
}

/** Undefined when the file is missing, torn or of another version. */
export function readIndex(file: string): SavedIndex | undefined {
  const objectSizes: ObjectSizes = new Map();

  function folderOf([, rulesKey, fileRows, folderRows]: FolderRow): FolderState {
    const folders = new Map(folderRows.map((row) => [row[0], folderOf(row)]));
    const fileCount = folders.values().reduce((sum, inner) => sum + inner.fileCount, fileRows.length);
    const folder: FolderState = {
      files: new Map(),
      extras: new Map(),
      folders,
      leftOut: new Set(),
      rulesKey,
      fileCount,
    };
    for (const [
      name,
      hash,
      executable,
      size,
      mtimeMs,
      ctimeMs,
      ino,
      objectSize,
      mode = plainMode(executable),
    ] of fileRows) {
      folder.files.set(name, { hash, executable, mode, size, mtimeMs, ctimeMs, ino, settled: true });
      if (objectSize > 0) objectSizes.set(hash, objectSize);
    }
    return folder;
  }

  try {
    const [header, body = ''] = readFileSync(file, 'utf8').split('\n');
    return header === headerOf(body) ? { root: folderOf(JSON.parse(body) as FolderRow), objectSizes } : undefined;
  } catch {
    return undefined;
  }
}

function headerOf(body: string): string {
  return `greenloop index ${VERSION} ${crc32(body)}`;
}
