import path from 'node:path';
import type { DatabaseSync } from 'node:sqlite';
import { z } from 'zod';
import { ruleSchema } from '#shared/domain/approval.ts';
import { autofixPreferences } from '#shared/domain/autofix-settings.ts';
import type { RecentProject } from '#shared/domain/project.ts';
import { DEFAULT_SETTINGS, type Settings, settingsSchema } from '#shared/domain/settings.ts';
import { openDatabase, transaction } from '../platform/database.ts';
import { parseJson } from '../platform/json.ts';

const MIGRATIONS = [
  `CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL);
   CREATE TABLE projects (root TEXT PRIMARY KEY, opened_at INTEGER, preferences TEXT NOT NULL DEFAULT '{}');
   CREATE TABLE autofix_usage (day TEXT PRIMARY KEY, tokens INTEGER NOT NULL);`,
];

const RECENT_PROJECTS = 12;

/** Whatever cannot be read falls back on the careful choice. */
const preferencesSchema = z.object({
  trusted: z.boolean().catch(false),
  commandIds: z.array(z.string()).catch([]),
  ...autofixPreferences,
  flow: z.boolean().optional().catch(undefined),
  rules: z.array(ruleSchema).catch([]),
});
export type ProjectPreferences = z.infer<typeof preferencesSchema>;

function today(): string {
  const now = new Date();
  return `${now.getFullYear()}-${now.getMonth() + 1}-${now.getDate()}`;
}

/** Settings, trust and daily usage. Every Greenloop process of the user shares it. */
export class GlobalStore {
  readonly #db: DatabaseSync;
  #settings: Settings;

  constructor(dataFolder: string) {
    this.#db = openDatabase(path.join(dataFolder, 'greenloop.db'), MIGRATIONS);
    this.#settings = this.#readSettings();
  }

  get settings(): Settings {
    return this.#settings;
  }

  updateSettings(patch: Partial<Settings>): void {
    const store = this.#db.prepare('INSERT OR REPLACE INTO settings (key, value) VALUES (?, ?)');
    transaction(this.#db, () => {
      for (const [key, value] of Object.entries(patch)) if (value !== undefined) store.run(key, JSON.stringify(value));
    });
    this.#settings = this.#readSettings();
  }

  preferences(root: string): ProjectPreferences {
    const row = this.#db.prepare('SELECT preferences FROM projects WHERE root = ?').get(root);
    return preferencesSchema.safeParse(parseJson(String(row?.preferences))).data ?? preferencesSchema.parse({});
  }

  savePreferences(root: string, preferences: ProjectPreferences): void {
    this.#db
      .prepare('INSERT INTO projects (root, preferences) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET preferences = ?2')
      .run(root, JSON.stringify(preferences));
  }

  markOpened(root: string): void {
    this.#db
      .prepare('INSERT INTO projects (root, opened_at) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET opened_at = ?2')
      .run(root, Date.now());
  }

  recentProjects(): RecentProject[] {
    const rows = this.#db
      .prepare('SELECT root, opened_at FROM projects WHERE opened_at IS NOT NULL ORDER BY opened_at DESC LIMIT ?')
      .all(RECENT_PROJECTS) as { root: string; opened_at: number }[];
    return rows.map(({ root, opened_at }) => ({ root, name: path.basename(root) || root, openedAt: opened_at }));
  }

  autofixTokensToday(): number {
    return Number(this.#db.prepare('SELECT tokens FROM autofix_usage WHERE day = ?').get(today())?.tokens ?? 0);
  }

  addAutofixTokens(tokens: number): void {
    this.#db
      .prepare('INSERT INTO autofix_usage VALUES (?1, ?2) ON CONFLICT DO UPDATE SET tokens = tokens + ?2')
      .run(today(), tokens);
  }

  dispose(): void {
    this.#db.close();
  }

  /** A value that this version cannot read is passed over, and stays stored. */
  #readSettings(): Settings {
    let settings = DEFAULT_SETTINGS;
    for (const { key, value } of this.#db.prepare('SELECT key, value FROM settings').all()) {
      settings = settingsSchema.safeParse({ ...settings, [String(key)]: parseJson(String(value)) }).data ?? settings;
    }
    return settings;
  }
}
