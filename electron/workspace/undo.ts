import { randomUUID } from 'node:crypto';
import path from 'node:path';
import { contentHash } from '../platform/content-hash.ts';
import { readDiskFile, removeEmptyFolders } from './disk.ts';
import type { LedgerEntry } from './ledger.ts';
import { revertEdit } from './merge.ts';
import type { Workspace } from './workspace.ts';

export interface UndoOptions {
  /** What to do about changes that may be the user's saves: undo them, keep them, or leave their files for later. */
  unsure: 'undo' | 'keep' | 'defer';
  only?: readonly string[];
}

export interface UndoResult {
  /** The undo's own writes, which can be undone in turn. */
  changeSet: string;
  /** Files that could not go back whole. */
  conflicts: string[];
  deferred: string[];
}

/** A save can slip in between our read and our write. */
const TRIES = 3;

/** Joins edits that followed each other with nobody else's in between. */
function joinConsecutive(entries: readonly LedgerEntry[]): LedgerEntry[] {
  const joined: LedgerEntry[] = [];
  for (const entry of entries) {
    const last = joined.at(-1);
    if (last && last.after === entry.before) last.after = entry.after;
    else joined.push({ ...entry });
  }
  return joined.filter(({ before, after }) => before !== after);
}

/** Answers whether the file went back whole. */
async function undoFile(workspace: Workspace, changeSet: string, entries: readonly LedgerEntry[]): Promise<boolean> {
  const [first] = entries;
  if (!first) return true;
  const file = path.resolve(workspace.root, first.path);
  const present = await readDiskFile(file);
  if (present === 'other') return false;

  let content = present?.content ?? null;
  let whole = true;
  for (const edit of joinConsecutive(entries).toReversed()) {
    const hash = content && contentHash(content);
    if (hash === edit.before) continue;
    const before = edit.before === null ? null : await workspace.readVersion(edit.before);
    if (hash === edit.after && before !== undefined) {
      content = before;
      continue;
    }
    const after = edit.after === null ? null : await workspace.readVersion(edit.after);
    const reverted = content && before && after ? revertEdit(content, before, after) : undefined;
    content = reverted?.content ?? content;
    whole &&= reverted?.conflict === false;
  }

  const executable = present ? undefined : first.wasExecutable;
  await workspace.write(
    { author: 'undo', changeSet },
    { file, content, expectedHash: present?.hash ?? null, executable },
  );
  return whole;
}

/** Takes the writes of these change sets out of the files, around whatever the user has saved since. */
export async function undoChanges(
  workspace: Workspace,
  changeSets: readonly string[],
  { unsure, only }: UndoOptions,
): Promise<UndoResult> {
  const result: UndoResult = { changeSet: randomUUID(), conflicts: [], deferred: [] };
  const files = [...workspace.ledger.byPath(changeSets)].filter(([name]) => only?.includes(name) ?? true);

  for (const [name, all] of files) {
    if (joinConsecutive(all).length === 0) continue;
    if (unsure === 'defer' && all.some((entry) => entry.unsure)) {
      result.deferred.push(name);
      continue;
    }
    const entries = all.filter((entry) => unsure === 'undo' || !entry.unsure);
    let whole: boolean | undefined;
    // One file that cannot be written must not keep the others from going back.
    for (let tries = 0; whole === undefined && tries < TRIES; tries++) {
      whole = await undoFile(workspace, result.changeSet, entries).catch(() => undefined);
    }
    if (!whole) result.conflicts.push(name);
  }

  for (const { path: name, createdFolder } of files.flatMap(([, entries]) => entries).toReversed()) {
    if (createdFolder) await removeEmptyFolders(path.resolve(workspace.root, name), createdFolder);
  }
  return result;
}
