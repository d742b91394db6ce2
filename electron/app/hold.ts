import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { DatabaseSync } from 'node:sqlite';
import { FailureError } from '#shared/domain/failure.ts';
import { TASK_SCHEMA, TASK_SCHEMA_V2 } from '../autofix/task-store.ts';
import { CHAT_SCHEMA } from '../chat/chat-store.ts';
import { DatabaseHeld, openDatabase } from '../platform/database.ts';
import { LEDGER_SCHEMA, LEDGER_SCHEMA_V2 } from '../workspace/ledger.ts';

/** A released migration never changes, and neither do the schemas that it is made of: add a new one. */
const MIGRATIONS = [
  [CHAT_SCHEMA, LEDGER_SCHEMA, TASK_SCHEMA].join('\n'),
  [LEDGER_SCHEMA_V2, TASK_SCHEMA_V2].join('\n'),
];

function readHolder(file: string): { holder: string; pid: number | string } {
  try {
    const { holder, pid } = JSON.parse(readFileSync(file, 'utf8')) as { holder: string; pid: number };
    return { holder, pid };
  } catch {
    return { holder: 'Greenloop', pid: '?' };
  }
}

/**
 * Opens the project's database for this process alone. Its lock is the hold, and dies with the process;
 * `holder.json` only gives the holder a name.
 */
export function holdProject(root: string, folder: string, holder: string): DatabaseSync {
  const holderFile = path.join(folder, 'holder.json');
  let db: DatabaseSync | undefined;
  try {
    db = openDatabase(path.join(folder, 'project.db'), MIGRATIONS, { exclusive: true });
    writeFileSync(holderFile, JSON.stringify({ holder, pid: process.pid, root }));
    return db;
  } catch (error) {
    db?.close();
    throw error instanceof DatabaseHeld
      ? new FailureError('projectHeld', { path: root, ...readHolder(holderFile) })
      : error;
  }
}
