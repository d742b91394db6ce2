import { lstat } from 'node:fs/promises';
import path from 'node:path';
import type { FileDelta } from '../checkpoints/checkpoints.ts';
import { isFolderEntry } from './edits.ts';
import type { LedgerEntry, Writer } from './ledger.ts';

/** A write of ours in the middle of an observation. With no `hash`, it only made or removed folders. */
export interface OwnWrite {
  paths: readonly string[];
  hash?: string | null;
}

export function entryOf(root: string, writer: Writer, delta: FileDelta): LedgerEntry {
  const { before, after, newFolder } = delta;
  return {
    ...writer,
    path: delta.path,
    before: before?.hash || null,
    after: after?.hash || null,
    beforeMode: before?.mode,
    afterMode: after?.mode,
    wasExecutable: before?.executable,
    createdFolder: newFolder && path.resolve(root, newFolder),
    unsure: true,
  };
}

/** What is left of an observed change once a write that has recorded itself is taken out. */
export function without({ paths, hash }: OwnWrite, entry: LedgerEntry): LedgerEntry[] {
  if (isFolderEntry(entry)) return paths.some((name) => `${name}/`.startsWith(`${entry.path}/`)) ? [] : [entry];
  if (hash === undefined || !paths.includes(entry.path)) return [entry];
  return entry.after === hash ? [] : [{ ...entry, before: hash, beforeMode: hash ? entry.afterMode : undefined }];
}

/** When the entry last changed. For one that is gone, when its folder did: it went then or earlier. */
export async function changedAt(root: string, name: string): Promise<number> {
  const stats = await lstat(path.resolve(root, name)).catch(() => undefined);
  if (stats) return stats.ctimeMs;
  return name === '.' ? Date.now() : changedAt(root, path.posix.dirname(name));
}
