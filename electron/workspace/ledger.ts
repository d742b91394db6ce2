import type { DatabaseSync, StatementSync } from 'node:sqlite';
import { FailureError } from '#shared/domain/failure.ts';
import { transaction } from '../platform/database.ts';
import { OpenWork } from './open-work.ts';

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
  /** An unsure change that was found after a crash, and may have been made after it. Undone only on a yes. */
  undated?: boolean;
  wasExecutable?: boolean;
  /** See `checkpoints/modes.ts`. Absent for a side that does not exist, and for an edit that keeps a file's mode. */
  beforeMode?: number;
  afterMode?: number;
  /** The topmost folder that was made for this file. */
  createdFolder?: string;
}

export const LEDGER_SCHEMA = `
  CREATE TABLE ledger (
    id INTEGER PRIMARY KEY, at INTEGER NOT NULL, path TEXT NOT NULL, before TEXT, after TEXT, author TEXT NOT NULL,
    change_set TEXT, unsure INTEGER NOT NULL, was_executable INTEGER NOT NULL, created_folder TEXT);
  CREATE INDEX ledger_by_change_set ON ledger (change_set);`;

export const LEDGER_SCHEMA_V2 = `
  ALTER TABLE ledger ADD COLUMN before_mode INTEGER;
  ALTER TABLE ledger ADD COLUMN after_mode INTEGER;
  CREATE TABLE pruned_change_sets (id INTEGER PRIMARY KEY, change_set TEXT NOT NULL UNIQUE);
  CREATE TABLE forbidden_writes (change_set TEXT PRIMARY KEY, chat_id TEXT NOT NULL);
  CREATE TABLE open_observations (
    id INTEGER PRIMARY KEY, author TEXT NOT NULL, change_set TEXT NOT NULL, reach TEXT NOT NULL, since TEXT NOT NULL,
    alive_at INTEGER NOT NULL);`;

export interface StoredChangeSet {
  id: string;
  /** Made at the user's own request, such as a discard, which may be the only copy of their text. */
  byUser: boolean;
  entryCount: number;
  versions: string[];
}

/** Nothing is undone from the changes of others, so only the latest are kept. */
const KEPT_ENTRIES_OF_OTHERS = 10_000;
const REMEMBERED_PRUNED_SETS = 50_000;
/** In the column `unsure`. */
const UNDATED = 2;

interface Row {
  path: string;
  before: string | null;
  after: string | null;
  author: Author;
  change_set: string;
  unsure: number;
  was_executable: number;
  created_folder: string | null;
  before_mode: number | null;
  after_mode: number | null;
}

/** Every change to the project's files that Greenloop made or saw, in order. */
export class Ledger {
  readonly openWork: OpenWork;
  readonly #db: DatabaseSync;

  constructor(db: DatabaseSync) {
    this.#db = db;
    this.openWork = new OpenWork(db);
    this.trim();
  }

  atomically<Value>(work: () => Value): Value {
    return transaction(this.#db, work);
  }

  trim(): void {
    this.#db
      .prepare('DELETE FROM ledger WHERE change_set IS NULL AND id <= (SELECT max(id) FROM ledger) - ?')
      .run(KEPT_ENTRIES_OF_OTHERS);
  }

  /** Returns the id of the last entry. */
  record(entries: readonly LedgerEntry[]): number {
    const insert = this.#db.prepare(`
      INSERT INTO ledger (at, path, before, after, author, change_set, unsure, was_executable, created_folder)
      VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`);
    let setModes: StatementSync | undefined;
    return transaction(this.#db, () => {
      let id = 0;
      for (const { path, before, after, author, changeSet, unsure, wasExecutable, createdFolder, ...more } of entries) {
        const flags = [more.undated ? UNDATED : unsure ? 1 : 0, wasExecutable ? 1 : 0];
        const row = [Date.now(), path, before, after, author, changeSet ?? null, ...flags, createdFolder ?? null];
        id = Number(insert.run(...row).lastInsertRowid);
        if ((more.beforeMode ?? more.afterMode) === undefined) continue;
        setModes ??= this.#db.prepare('UPDATE ledger SET before_mode = ?, after_mode = ? WHERE id = ?');
        setModes.run(more.beforeMode ?? null, more.afterMode ?? null, id);
      }
      if (entries.some(({ changeSet }) => changeSet === undefined)) this.trim();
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
        unsure: row.unsure !== 0,
        undated: row.unsure === UNDATED,
        beforeMode: row.before_mode ?? undefined,
        afterMode: row.after_mode ?? undefined,
        wasExecutable: row.was_executable === 1,
        createdFolder: row.created_folder ?? undefined,
      }),
    );
    return Map.groupBy(entries, ({ path }) => path);
  }

  lastOwnPath(): string | undefined {
    const row = this.#db.prepare('SELECT path FROM ledger WHERE change_set IS NOT NULL ORDER BY id DESC LIMIT 1').get();
    return row && String(row.path);
  }

  ownEntryCount(): number {
    return Number(this.#db.prepare('SELECT count(change_set) AS count FROM ledger').get()?.count);
  }

  /** The one written to last comes first. */
  changeSets(): StoredChangeSet[] {
    const select = this.#db.prepare(`
      SELECT change_set, max(author = 'user') AS by_user, count(*) AS count,
        group_concat(coalesce(before, '') || ',' || coalesce(after, '')) AS versions
      FROM ledger WHERE change_set IS NOT NULL GROUP BY change_set ORDER BY max(id) DESC`);
    return select.all().map((row) => ({
      id: String(row.change_set),
      byUser: row.by_user === 1,
      entryCount: Number(row.count),
      versions: String(row.versions).split(',').filter(Boolean),
    }));
  }

  prune(changeSets: readonly string[]): void {
    const db = this.#db;
    const list = JSON.stringify(changeSets);
    transaction(db, () => {
      db.prepare('DELETE FROM ledger WHERE change_set IN (SELECT value FROM json_each(?))').run(list);
      db.prepare('INSERT OR IGNORE INTO pruned_change_sets SELECT NULL, value FROM json_each(?)').run(list);
      db.prepare('DELETE FROM pruned_change_sets WHERE id <= (SELECT max(id) FROM pruned_change_sets) - ?').run(
        REMEMBERED_PRUNED_SETS,
      );
    });
  }

  /** Throws if a clean-up has taken any of these. */
  requireKept(changeSets: readonly string[]): void {
    const select = 'SELECT 1 FROM pruned_change_sets WHERE change_set IN (SELECT value FROM json_each(?))';
    if (this.#db.prepare(select).get(JSON.stringify(changeSets))) throw new FailureError('changesPruned');
  }
}
