import { FOLDER } from '../checkpoints/modes.ts';
import type { LedgerEntry } from './ledger.ts';

export interface NetEdit extends LedgerEntry {
  /** Of several joined edits, the version that the last one started from. */
  beforeLast?: string | null;
}

/** An empty folder that was made or removed. Any other comes and goes with its files. */
export function isFolderEntry({ beforeMode, afterMode }: LedgerEntry): boolean {
  return beforeMode === FOLDER || afterMode === FOLDER;
}

export function changesMode({ beforeMode, afterMode }: LedgerEntry): boolean {
  return beforeMode !== undefined && afterMode !== undefined && beforeMode !== afterMode;
}

/** The edits to one file or link, with those joined that followed each other with nobody else's in between. */
export function netEdits(entries: readonly LedgerEntry[]): NetEdit[] {
  const joined: NetEdit[] = [];
  for (const entry of entries.filter((other) => !isFolderEntry(other))) {
    const last = joined.at(-1);
    if (!last || last.after !== entry.before) {
      joined.push({ ...entry });
      continue;
    }
    // An edit tool keeps the mode, and does not record it.
    if (last.before !== null) last.beforeMode ??= entry.beforeMode;
    last.afterMode = entry.after === null ? undefined : (entry.afterMode ?? last.afterMode);
    last.beforeLast = entry.before;
    last.after = entry.after;
  }
  return joined.filter((edit) => edit.before !== edit.after || changesMode(edit));
}

export function netFolderChange(entries: readonly LedgerEntry[]): 'added' | 'deleted' | undefined {
  const made = entries.filter(isFolderEntry).map(({ afterMode }) => afterMode === FOLDER);
  if (made.length === 0 || made[0] !== made.at(-1)) return undefined;
  return made[0] ? 'added' : 'deleted';
}
