import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { memoryMb } from '../measure.ts';
import { COMPILER_MARK } from './task.ts';

const SAMPLE_MS = 5;

function unlessGone<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** Found by their home and not by their parent, since an agent may start a daemon. */
function processesOf(home: string): number[] {
  const pids = readdirSync('/proc').map(Number).filter(Boolean);
  return pids.filter((pid) => {
    const variables = unlessGone(() => readFileSync(`/proc/${pid}/environ`, 'utf8').split('\0')) ?? [];
    return variables.includes(`HOME=${home}`) && !variables.includes(COMPILER_MARK);
  });
}

/** The most resident memory that the processes had together, while `work` lasted. */
export async function peakMemoryMb(home: string, work: Promise<unknown>): Promise<number> {
  const ended = work.then(() => true);
  const sums: number[] = [];
  do {
    sums.push(processesOf(home).reduce((sum, pid) => sum + (unlessGone(() => memoryMb(pid, 'VmRSS')) || 0), 0));
  } while (!(await Promise.race([ended, sleep(SAMPLE_MS, false)])));
  // A child between its fork and its exec shows all of its parent's memory, so a peak must last for two samples.
  return Math.max(...sums.map((sum, at) => Math.min(sum, sums[at + 1] ?? 0)));
}

export function endProcessesOf(home: string): void {
  for (const pid of processesOf(home)) unlessGone(() => process.kill(pid, 'SIGKILL'));
}
