import { randomBytes } from 'node:crypto';
import { readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { lastBreathFiles } from './last-breath.ts';
import { listProcesses } from './process-table.ts';
import { sendSignal } from './process-tree.ts';

/** The name of a variable for the environment of all that must not outlive this process. No other process has it. */
export const OWNER_TAG = `GREENLOOP_OWNER_${randomBytes(12).toString('hex')}`;

const ROUNDS = 100;
const POLL_MS = 20;

export interface Succession {
  /** When the commands of a killed owner were told to end. */
  diedAt?: number;
  /** Takes our name out again. */
  resign: () => void;
}

/**
 * Ends what the process named in `file` left running, if it is dead, and names this one there. Strays are known by their
 * environment and never by a stored pid, which may have been given to another since.
 */
export async function succeedOwner(file: string): Promise<Succession> {
  if (process.platform === 'win32') return { resign: () => undefined };
  let diedAt: number | undefined;
  try {
    diedAt = statSync(file).ctimeMs;
    await endStrays(JSON.parse(readFileSync(file, 'utf8')) as { pid: number; tag: string });
  } catch {
    // The last owner closed in good order, or there is no process table.
  }
  try {
    writeFileSync(file, JSON.stringify({ pid: process.pid, tag: OWNER_TAG }));
  } catch {
    // A full disk must not keep the project from opening.
  }
  lastBreathFiles.add(file);
  return {
    diedAt,
    resign() {
      lastBreathFiles.delete(file);
      rmSync(file, { force: true });
    },
  };
}

async function endStrays({ pid: owner, tag }: { pid: number; tag: string }): Promise<void> {
  if (!/^GREENLOOP_OWNER_[0-9a-f]{24}$/.test(tag) || tag === OWNER_TAG) return;
  for (let round = 0; round < ROUNDS; round++) {
    const all = await listProcesses();
    // The data folder may be a copy of one that is in use.
    if (owner !== process.pid && all.some(({ pid }) => pid === owner)) return;
    // We may have been started by one of its commands.
    const spared = new Set([process.pid]);
    for (const pid of spared) spared.add(all.find((entry) => entry.pid === pid)?.parent ?? pid);
    let found = false;
    for (const entry of all) {
      if (spared.has(entry.pid) || !(await entry.hasVariable(tag))) continue;
      sendSignal(entry.pid, 'SIGKILL');
      found = true;
    }
    if (!found) return;
    await delay(POLL_MS);
  }
}
