import { execFile, spawn } from 'node:child_process';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { lastBreathFiles, touchLastBreathFiles } from './last-breath.ts';
import { listProcesses, type ProcessEntry } from './process-table.ts';

/** How long a process may take to clean up after SIGTERM. */
const TERMINATE_MS = 2000;
/** Only a process of another user, or one stuck in the kernel, outlasts SIGKILL. Waiting longer would not help. */
const KILL_MS = 3000;
const POLL_MS = 20;

/** Everything that the leader of a POSIX session has started. The leader itself is left to its owner. */
export class ProcessTree {
  readonly #leader: number;
  readonly #tag: string;
  #members = new Set<number>();

  /** `tag` names a variable in the leader's environment. It gives away a child that left both session and parent. */
  constructor(leader: number, tag: string) {
    this.#leader = leader;
    this.#tag = tag;
  }

  /** Gives the processes `patienceMs` to finish by themselves, then ends them. Resolves when they are gone. */
  async end(patienceMs = 0): Promise<void> {
    if (await this.#waitUntilGone(patienceMs)) return;
    for (const pid of this.#members) {
      sendSignal(pid, 'SIGTERM');
      // A suspended process acts on SIGTERM only once it runs again.
      sendSignal(pid, 'SIGCONT');
    }
    if (await this.#waitUntilGone(TERMINATE_MS)) return;
    await this.#waitUntilGone(KILL_MS, 'SIGKILL');
  }

  async #waitUntilGone(limitMs: number, signal?: NodeJS.Signals): Promise<boolean> {
    const deadline = performance.now() + limitMs;
    for (;;) {
      this.#members = await this.#findMembers();
      if (this.#members.size === 0) return true;
      if (signal) for (const pid of this.#members) sendSignal(pid, signal);
      if (performance.now() >= deadline) return false;
      await delay(POLL_MS);
    }
  }

  async #findMembers(): Promise<Set<number>> {
    const all = await listProcesses();
    const leaderStart = all.find(({ pid }) => pid === this.#leader)?.startedAt ?? 0;
    const younger = all.filter(({ startedAt = Infinity }) => startedAt >= leaderStart);
    const belongs = await Promise.all(younger.map((entry) => this.#belongs(entry)));
    const members = new Set(younger.filter((_, index) => belongs[index]).map(({ pid }) => pid));
    const children = Map.groupBy(younger, ({ parent }) => parent);
    for (const pid of members) for (const child of children.get(pid) ?? []) members.add(child.pid);
    members.delete(this.#leader);
    return members;
  }

  async #belongs(entry: ProcessEntry): Promise<boolean> {
    if (entry.group === this.#leader || entry.session === this.#leader || this.#members.has(entry.pid)) return true;
    return entry.hasVariable(this.#tag);
  }
}

/**
 * Ends a process group should our own process die, even by SIGKILL. Returns the function that calls this off.
 * The terminal's own hang-up is not enough: node-pty lets our other children inherit the terminal and keep it open.
 */
export function endGroupWithUs(group: number): () => void {
  // Only we hold the other end of its input, so `read` returns when we are gone.
  const script = `read line; patience=$1; shift; kill -s HUP -- "-$0"; alive=$?
for file; do [ -f "$file" ] && echo >>"$file"; done
[ "$alive" = 0 ] && sleep "$patience" && kill -s KILL -- "-$0"`;
  const guard = spawn('/bin/sh', ['-c', script, String(group), String(TERMINATE_MS / 1000), ...lastBreathFiles], {
    cwd: '/',
    env: { PATH: `/usr/bin:/bin:${process.env.PATH}` },
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  // The command runs all the same, with the hang-up to rely on.
  guard.on('error', () => undefined);
  return () => {
    touchLastBreathFiles();
    guard.kill('SIGKILL');
  };
}

/** A negative `pid` names a process group. A process that is gone, or is not ours, is no error. */
export function sendSignal(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch {
    // Nothing more can be done to it.
  }
}

/** Console programs on Windows have no polite signal, so this ends the process and its descendants by force. */
export function endWindowsTree(pid: number): Promise<void> {
  const taskkill = path.join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', 'taskkill.exe');
  return new Promise((resolve) => {
    execFile(taskkill, ['/PID', String(pid), '/T', '/F'], { windowsHide: true }, () => resolve());
  });
}
