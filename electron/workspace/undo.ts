import { randomUUID } from 'node:crypto';
import { messageOf, toFailure } from '#shared/domain/failure.ts';
import { type NetEdit, netEdits, netFolderChange } from './edits.ts';
import type { LedgerEntry } from './ledger.ts';
import { type FileOutcome, type Undoing, undoFile } from './undo-file.ts';
import { removeCreatedFolders, removeFolder, restoreFolder } from './undo-folders.ts';
import type { Workspace } from './workspace.ts';

export interface UndoOptions {
  /** What to do about changes that may be the user's saves: undo them, keep them, or leave their files for later. */
  unsure: 'undo' | 'keep' | 'defer';
  /** Those of them that stay even with `undo`. */
  except?: (entry: LedgerEntry) => boolean;
  only?: readonly string[];
}

export interface UndoResult {
  /** The undo's own writes, which can be undone in turn. */
  changeSet: string;
  /** Files that could not go back whole. */
  conflicts: string[];
  /** Those of the conflicts where checkpoints hold too little, as with a huge file. */
  lost: string[];
  /** Those of the conflicts that could not be written at all, and why the first could not. */
  failed?: { paths: string[]; detail: string };
  deferred: string[];
}

/** A save can slip in between our read and our write. */
const TRIES = 3;

/** Takes the writes of these change sets out of the files, around whatever the user has saved since. */
export function undoChanges(
  workspace: Workspace,
  changeSets: readonly string[],
  options: UndoOptions,
): Promise<UndoResult> {
  return workspace.using(changeSets, () => undoKept(workspace, changeSets, options));
}

async function undoKept(
  workspace: Workspace,
  changeSets: readonly string[],
  { unsure, except, only }: UndoOptions,
): Promise<UndoResult> {
  const result: UndoResult = { changeSet: randomUUID(), conflicts: [], lost: [], deferred: [] };
  const wanted = only && new Set(only);
  const chosen: { name: string; entries: LedgerEntry[]; edits: NetEdit[] }[] = [];
  for (const [name, all] of workspace.ledger.byPath(changeSets)) {
    if (wanted?.has(name) === false) continue;
    const differs = netEdits(all).length > 0 || netFolderChange(all) !== undefined;
    const entries = all.filter((entry) => !entry.unsure || (unsure === 'undo' && !except?.(entry)));
    if (differs && unsure === 'defer' && entries.length < all.length) result.deferred.push(name);
    else chosen.push({ name, entries, edits: differs ? netEdits(entries) : [] });
  }

  const writer = { author: 'undo' as const, changeSet: result.changeSet };
  let anyLost: Promise<boolean> | undefined;
  const oldVersions = chosen.flatMap(({ edits }) => edits[0]?.before ?? []);
  const undoing: Undoing = { workspace, writer, isAnyLost: () => (anyLost ??= lacksAny(workspace, oldVersions)) };
  const outcomes = new Map<string, FileOutcome>();
  // One file that cannot be written must not keep the others from going back.
  const fail = (name: string, error: unknown): void => {
    outcomes.set(name, 'conflict');
    if (toFailure(error).code !== 'fileChanged')
      (result.failed ??= { paths: [], detail: messageOf(error) }).paths.push(name);
  };
  const undoFiles = async (areNew: boolean): Promise<void> => {
    for (const { name, edits } of chosen) {
      if (!edits[0] || (edits[0].before === null) !== areNew) continue;
      await undoRetrying(undoing, name, edits).then(
        (outcome) => outcomes.set(name, outcome),
        (error: unknown) => fail(name, error),
      );
    }
  };
  const undoFolders = async (change: 'added' | 'deleted'): Promise<void> => {
    for (const { name } of chosen.filter(({ entries }) => netFolderChange(entries) === change)) {
      await (change === 'added' ? removeFolder : restoreFolder)(undoing, name).catch((error: unknown) =>
        fail(name, error),
      );
    }
  };

  // What is new goes first: it may stand where something old has to come back.
  await undoFiles(true);
  await undoFolders('added');
  await removeCreatedFolders(
    undoing,
    chosen.flatMap(({ entries }) => entries),
  ).catch(() => undefined);
  await undoFiles(false);
  await undoFolders('deleted');

  for (const { name } of chosen) {
    const outcome = outcomes.get(name) ?? 'whole';
    if (outcome !== 'whole') result.conflicts.push(name);
    if (outcome === 'lost') result.lost.push(name);
  }
  return result;
}

async function undoRetrying(undoing: Undoing, name: string, edits: readonly NetEdit[]): Promise<FileOutcome> {
  for (let tries = 1; tries < TRIES; tries++) {
    const outcome = await undoFile(undoing, name, edits).catch(() => undefined);
    if (outcome) return outcome;
  }
  return undoFile(undoing, name, edits);
}

async function lacksAny(workspace: Workspace, versions: readonly string[]): Promise<boolean> {
  for (const hash of versions) if (!(await workspace.readVersion(hash))) return true;
  return false;
}
