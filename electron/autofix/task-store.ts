import type { DatabaseSync } from 'node:sqlite';
import type { NeedsYou, TaskReport } from '#shared/domain/autofix.ts';

export const TASK_SCHEMA_V2 = '';

export const TASK_SCHEMA = `
  CREATE TABLE autofix_tasks (
    id INTEGER PRIMARY KEY, state TEXT NOT NULL CHECK (state IN ('running', 'failed', 'closed')), record TEXT NOT NULL);`;

const REMEMBERED_FAILURES = 10;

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
  #tried?: Map<string, NeedsYou>;

  constructor(db: DatabaseSync) {
    this.#db = db;
  }

  begin(record: TaskRecord): StoredTask {
    const insert = this.#db.prepare("INSERT INTO autofix_tasks VALUES (NULL, 'running', ?)");
    return { ...record, id: Number(insert.run(JSON.stringify(record)).lastInsertRowid) };
  }

  save({ id, ...record }: StoredTask, state: 'running' | 'failed' | 'closed' = 'running'): void {
    this.#db
      .prepare('UPDATE autofix_tasks SET state = ?, record = ? WHERE id = ?')
      .run(state, JSON.stringify(record), id);
    this.#tried = undefined;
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
  forgive(which: (report: TaskReport) => boolean): void {
    for (const task of this.#select('failed')) if (which(task.report)) this.save(task, 'closed');
  }

  #select(state: string): StoredTask[] {
    const rows = this.#db.prepare('SELECT * FROM autofix_tasks WHERE state = ? ORDER BY id DESC').all(state);
    return rows.map(({ id, record }) => ({ ...(JSON.parse(String(record)) as TaskRecord), id: Number(id) }));
  }
}
