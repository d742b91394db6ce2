import { mkdirSync } from 'node:fs';
import path from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { FailureError, messageOf } from '#shared/domain/failure.ts';

const SQLITE_BUSY = 5;
const BUSY_TIMEOUT_MS = 10_000;
/** Two openers at the same instant can each find the other in the way. A few quick tries leave one as the holder. */
const HOLD_TRIES = 6;
/** The check reads every page. In a larger file it would delay each start, so damage shows when it is met. */
const CHECKED_PAGES = 4096;

/** Another connection, of this process or of another, has opened the database with `exclusive`. */
export class DatabaseHeld extends Error {
  constructor(file: string) {
    super(`${file} is held by another connection`);
  }
}

/**
 * Opens or creates a database, and runs the migrations that it lacks; its `user_version` counts those that have run.
 * With `exclusive`, the connection holds a lock until it closes or its process dies. On POSIX that lock also goes when
 * the process closes any other descriptor of the file, so never read or copy the file through `fs`.
 */
export function openDatabase(
  file: string,
  migrations: readonly string[],
  { exclusive = false }: { exclusive?: boolean } = {},
): DatabaseSync {
  const deadline = Date.now() + BUSY_TIMEOUT_MS;
  for (let tries = 1; ; tries++) {
    try {
      return connect(file, migrations, exclusive);
    } catch (error) {
      if (error instanceof FailureError) throw error;
      if (isBusy(error) && exclusive && tries === HOLD_TRIES) throw new DatabaseHeld(file);
      if (!isBusy(error) || Date.now() > deadline) {
        throw new FailureError('dataUnreadable', { path: file, detail: messageOf(error) });
      }
      // SQLite's own timeout does not cover the switch to WAL, where two creators would wait for each other.
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, Math.random() * 15);
    }
  }
}

/** All of `work`, which must not be async, or none of it. A nested one that throws undoes only its own part. */
export function transaction<T>(db: DatabaseSync, work: () => T): T {
  const isNested = db.isTransaction;
  // IMMEDIATE waits for other writers now. A later upgrade from reading to writing would fail without waiting.
  db.exec(isNested ? 'SAVEPOINT nested' : 'BEGIN IMMEDIATE');
  try {
    const result = work();
    db.exec(isNested ? 'RELEASE nested' : 'COMMIT');
    return result;
  } catch (error) {
    // After some errors, such as a full disk, SQLite has rolled back by itself.
    if (db.isTransaction) db.exec(isNested ? 'ROLLBACK TO nested; RELEASE nested' : 'ROLLBACK');
    throw error;
  }
}

function connect(file: string, migrations: readonly string[], exclusive: boolean): DatabaseSync {
  mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  const db = new DatabaseSync(file, { timeout: exclusive ? 0 : BUSY_TIMEOUT_MS });
  const schemaVersion = (): number => {
    const version = Number(pragma(db, 'user_version'));
    if (version > migrations.length) throw new FailureError('dataNewer', { path: file });
    return version;
  };
  try {
    if (exclusive) db.exec('PRAGMA locking_mode = EXCLUSIVE');
    // Both checks come before the first write.
    schemaVersion();
    checkIntact(db);
    db.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL');
    if (exclusive) db.exec('BEGIN EXCLUSIVE; COMMIT');
    while (schemaVersion() < migrations.length) {
      transaction(db, () => {
        // Read again under the lock: another process may just have run this one.
        const version = schemaVersion();
        const migration = migrations[version];
        if (migration === undefined) return;
        db.exec(migration);
        db.exec(`PRAGMA user_version = ${version + 1}`);
      });
    }
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}

function checkIntact(db: DatabaseSync): void {
  if (Number(pragma(db, 'page_count')) > CHECKED_PAGES) return;
  if (pragma(db, 'quick_check(1)') !== 'ok') throw new Error('database disk image is malformed');
}

function pragma(db: DatabaseSync, name: string): unknown {
  return Object.values(db.prepare(`PRAGMA ${name}`).get() ?? {})[0];
}

function isBusy(error: unknown): boolean {
  // The low byte is the primary code; the rest says which kind of busy.
  return (((error as { errcode?: number }).errcode ?? 0) & 0xff) === SQLITE_BUSY;
}
