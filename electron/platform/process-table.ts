import { execFile } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { promisify } from 'node:util';

export interface ProcessEntry {
  pid: number;
  parent: number;
  group: number;
  /** Known on Linux only. */
  session?: number;
  /** In clock ticks since boot. Known on Linux only. */
  startedAt?: number;
  /** Whether it was started with this variable in its environment. */
  hasVariable(name: string): Promise<boolean>;
}

/** The living processes of a POSIX system. One that has died and waits to be reaped is not among them. */
export async function listProcesses(): Promise<ProcessEntry[]> {
  return process.platform === 'linux' ? listFromProc() : listFromPs();
}

/** Needs no `ps`, which small containers lack. */
function listFromProc(): ProcessEntry[] {
  return readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .flatMap((pid) => {
      const [state, parent, group, session, ...rest] = readStatFields(pid);
      if (state === undefined || state === 'Z' || state === 'X') return [];
      return {
        pid: Number(pid),
        parent: Number(parent),
        group: Number(group),
        session: Number(session),
        startedAt: Number(rest[15]),
        hasVariable: async (name: string) =>
          (await readFile(`/proc/${pid}/environ`, 'latin1').catch(() => '')).includes(`${name}=`),
      };
    });
}

/** The fields after the program's name, which may itself hold spaces and brackets. None if the process is gone. */
function readStatFields(pid: string): string[] {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
    return stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  } catch {
    return [];
  }
}

async function listFromPs(): Promise<ProcessEntry[]> {
  const withEnvironment = process.platform === 'darwin' ? '-E' : '-e';
  const args = ['-axww', withEnvironment, '-o', 'pid=,ppid=,pgid=,stat=,command='];
  const { stdout } = await promisify(execFile)('/bin/ps', args, { maxBuffer: Infinity });
  return Array.from(
    stdout.matchAll(/^ *(\d+) +(\d+) +(\d+) +[^Z\s]\S* (.*)$/gm),
    ([, pid, parent, group, command]) => ({
      pid: Number(pid),
      parent: Number(parent),
      group: Number(group),
      hasVariable: (name) => Promise.resolve(command?.includes(`${name}=`) ?? false),
    }),
  );
}
