import type { DatabaseSync } from 'node:sqlite';
import { transaction } from '../platform/database.ts';

/** `unknown`: it changed while a build ran, so it is either the user's save or the build's output. */
export type Author = 'user' | 'agent' | 'fixer' | 'build' | 'undo' | 'unknown';

/** On whose behalf we write, and the change set that it goes into. */
export interface Writer {
  author: 'user' | 'agent' | 'fixer' | 'undo';
  changeSet: string;
}

export interface LedgerEntry {
  /** From the project root, with forward slashes. Absolute for an approved write outside the project. */
  path: string;
  before: string | null;
  after: string | null;
  author: Author;
  /** Only our own writes belong to a change set, and only they can be undone. */
  changeSet?: string;
  /** It changed while a command of ours ran, and may just as well be the user's save. */
  unsure?: boolean;
  wasExecutable?: boolean;
  /** The topmost folder that was made for this file. */
  createdFolder?: string;
}

export const LEDGER_SCHEMA = `
  CREATE TABLE ledger (
    id INTEGER PRIMARY KEY, at INTEGER NOT NULL, path TEXT NOT NULL, before TEXT, after TEXT, author TEXT NOT NULL,
    change_set TEXT, unsure INTEGER NOT NULL, was_executable INTEGER NOT NULL, created_folder TEXT);
  CREATE INDEX ledger_by_change_set ON ledger (change_set);`;

export const LEDGER_SCHEMA_V2 = '';

/** Nothing is undone from the changes of others, so only the latest are kept. */
const KEPT_ENTRIES_OF_OTHERS = 10_000;

interface Row {
  path: string;
  before: string | null;
  after: string | null;
  author: Author;
  change_set: string;
  unsure: number;
  was_executable: number;
  created_folder: string | null;
}

/** Every change to the project's files that Greenloop made or saw, in order. */
export class Ledger {
  readonly #db: DatabaseSync;

  constructor(db: DatabaseSync) {
    this.#db = db;
    db.prepare('DELETE FROM ledger WHERE change_set IS NULL AND id <= (SELECT max(id) FROM ledger) - ?').run(
      KEPT_ENTRIES_OF_OTHERS,
    );
  }

  /** Returns the id of the last entry. */
  record(entries: readonly LedgerEntry[]): number {
    const insert = this.#db.prepare('INSERT INTO ledger VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)');
    return transaction(this.#db, () => {
      let id = 0;
      for (const { path, before, after, author, changeSet, unsure, wasExecutable, createdFolder } of entries) {
        const flags = [unsure ? 1 : 0, wasExecutable ? 1 : 0];
        const row = [Date.now(), path, before, after, author, changeSet ?? null, ...flags, createdFolder ?? null];
        id = Number(insert.run(...row).lastInsertRowid);
      }
      return id;
    });
  }

  /** For a write that was recorded ahead and then did not happen. */
  retract(id: number): void {
    this.#db.prepare('DELETE FROM ledger WHERE id = ?').run(id);
  }

  /** The entries of these change sets by path, oldest first. */
  byPath(changeSets: readonly string[]): Map<string, LedgerEntry[]> {
    const rows = this.#db
      .prepare('SELECT * FROM ledger WHERE change_set IN (SELECT value FROM json_each(?)) ORDER BY id')
      .all(JSON.stringify(changeSets)) as unknown as Row[];
    const entries = rows.map(
      (row): LedgerEntry => ({
        path: row.path,
        before: row.before,
        after: row.after,
        author: row.author,
        changeSet: row.change_set,
        unsure: row.unsure === 1,
        wasExecutable: row.was_executable === 1,
        createdFolder: row.created_folder ?? undefined,
      }),
    );
    return Map.groupBy(entries, ({ path }) => path);
  }
}
