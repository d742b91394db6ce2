import type { DatabaseSync } from 'node:sqlite';
import type { Reach } from '../checkpoints/checkpoints.ts';

/** The stretch of an observation whose changes are not in the ledger yet. */
export interface Span {
  id: number;
  author: string;
  changeSet: string;
  reach: Reach;
  /** The checkpoint that it began with. */
  since: string;
  /** When the writer was last known to be running. */
  aliveAt: number;
}

/** What the next holder of the project has to finish, should this one be killed. */
export class OpenWork {
  readonly #db: DatabaseSync;

  constructor(db: DatabaseSync) {
    this.#db = db;
  }

  spans(): Span[] {
    const columns = 'id, author, change_set AS changeSet, reach, since, alive_at AS aliveAt';
    return this.#db.prepare(`SELECT ${columns} FROM open_observations ORDER BY id`).all() as unknown as Span[];
  }

  openSpan({ author, changeSet, reach, since }: Omit<Span, 'id' | 'aliveAt'>): number {
    const insert = this.#db.prepare('INSERT INTO open_observations VALUES (NULL, ?, ?, ?, ?, ?)');
    return Number(insert.run(author, changeSet, reach, since, Date.now()).lastInsertRowid);
  }

  markAlive(span: number): void {
    this.#db.prepare('UPDATE open_observations SET alive_at = ? WHERE id = ?').run(Date.now(), span);
  }

  closeSpan(span: number): void {
    this.#db.prepare('DELETE FROM open_observations WHERE id = ?').run(span);
  }

  /** The change sets that are written under a ban, until each is undone or asked about. */
  forbidden(): { changeSet: string; chatId: string }[] {
    const rows = this.#db.prepare('SELECT * FROM forbidden_writes ORDER BY rowid').all();
    return rows.map((row) => ({ changeSet: String(row.change_set), chatId: String(row.chat_id) }));
  }

  forbid(changeSet: string, chatId: string): void {
    this.#db.prepare('INSERT INTO forbidden_writes VALUES (?, ?)').run(changeSet, chatId);
  }

  settleForbidden(changeSet: string): void {
    this.#db.prepare('DELETE FROM forbidden_writes WHERE change_set = ?').run(changeSet);
  }
}
