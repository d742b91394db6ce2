import type { DatabaseSync } from 'node:sqlite';
import type { AutofixView, NeedsYou, TaskReport } from '#shared/domain/autofix.ts';

export const TASK_SCHEMA_V2 = 'CREATE TABLE autofix_notes (key TEXT PRIMARY KEY, value TEXT NOT NULL);';

export const TASK_SCHEMA = `
  CREATE TABLE autofix_tasks (
    id INTEGER PRIMARY KEY, state TEXT NOT NULL CHECK (state IN ('running', 'failed', 'closed')), record TEXT NOT NULL);`;

const REMEMBERED_FAILURES = 10;
const REMEMBERED_ACCEPTANCES = 100;

export interface TaskRecord {
  report: TaskReport;
  /** The change sets that go back if the task ends now. */
  provisional: string[];
  /** The `taskKeys` of what it started on, and of what each best attempt left. */
  keys: string[];
}

export interface StoredTask extends TaskRecord {
  id: number;
}

/** What autofix must know after a restart: the task to roll back, and the problems not to try again. */
export class TaskStore {
  readonly #db: DatabaseSync;
  readonly #notes = new Map<string, unknown>();
  #tried?: Map<string, NeedsYou>;
  #suspects?: AutofixView['suspects'];

  constructor(db: DatabaseSync) {
    this.#db = db;
  }

  begin(record: TaskRecord): StoredTask {
    const insert = this.#db.prepare("INSERT INTO autofix_tasks VALUES (NULL, 'running', ?)");
    return { ...record, id: Number(insert.run(JSON.stringify(record)).lastInsertRowid) };
  }

  save({ id, ...record }: StoredTask, state: 'running' | 'failed' | 'closed' = 'running'): void {
    const update = 'UPDATE autofix_tasks SET state = ?, record = ? WHERE id = ?';
    // The report of a closed task stays in its chat.
    if (state === 'closed') this.#db.prepare('DELETE FROM autofix_tasks WHERE id = ?').run(id);
    else this.#db.prepare(update).run(state, JSON.stringify(record), id);
    this.#tried = undefined;
    this.#suspects = undefined;
  }

  running(): StoredTask[] {
    return this.#select('running');
  }

  tried(): Map<string, NeedsYou> {
    if (this.#tried) return this.#tried;
    const failed = this.#select('failed');
    // The latest of each build counts too, or eleven stuck builds would take turns for ever.
    const latest = [...Map.groupBy(failed, ({ report }) => report.build).values()].flatMap((tasks) => tasks[0] ?? []);
    const entries = [...latest, ...failed.slice(0, REMEMBERED_FAILURES).reverse()].flatMap(({ report, keys }) => {
      const { build, reason, chatId } = report;
      return reason ? keys.map((key) => [key, { build, reason, chatId }] as const) : [];
    });
    this.#tried = new Map(entries);
    return this.#tried;
  }

  /** Lets the problems of these failed tasks be tried again. */
  forgive(which: (report: TaskReport) => boolean): TaskReport[] {
    const forgiven = this.#select('failed').filter(({ report }) => which(report));
    for (const task of forgiven) this.save(task, 'closed');
    return forgiven.map(({ report }) => report);
  }

  /** The running and the latest failed tasks: those whose suspect changes nothing better has replaced. */
  unresolved(): StoredTask[] {
    return [...this.running(), ...this.#select('failed').slice(0, REMEMBERED_FAILURES)];
  }

  suspects(): AutofixView['suspects'] {
    this.#suspects ??= Object.fromEntries([
      ...this.unresolved()
        .flatMap(({ report }) => report.attempts)
        .filter(({ verdict, changes }) => verdict === 'suspect' && changes.files.length > 0)
        .map(({ changes }) => [changes.id, 'open'] as const),
      ...(this.recall<string[]>('accepted') ?? []).map((id) => [id, 'accepted'] as const),
    ]);
    return this.#suspects;
  }

  markAccepted(changeSet: string): void {
    this.remember('accepted', [...(this.recall<string[]>('accepted') ?? []), changeSet].slice(-REMEMBERED_ACCEPTANCES));
    this.#suspects = undefined;
  }

  /** Whatever else has to outlast the process, such as the warnings that were there first. */
  recall<Value>(key: string): Value | undefined {
    if (!this.#notes.has(key)) {
      const row = this.#db.prepare('SELECT value FROM autofix_notes WHERE key = ?').get(key);
      this.#notes.set(key, row && JSON.parse(String(row.value)));
    }
    return this.#notes.get(key) as Value | undefined;
  }

  remember(key: string, value: object | number): void {
    this.#notes.set(key, value);
    try {
      this.#db.prepare('INSERT OR REPLACE INTO autofix_notes VALUES (?, ?)').run(key, JSON.stringify(value));
    } catch {
      // On a full disk it holds until the process ends. The task that cannot be stored is what reports that.
    }
  }

  #select(state: string): StoredTask[] {
    const rows = this.#db.prepare('SELECT * FROM autofix_tasks WHERE state = ? ORDER BY id DESC').all(state);
    return rows.map(({ id, record }) => ({ ...(JSON.parse(String(record)) as TaskRecord), id: Number(id) }));
  }
}
