import { existsSync } from 'node:fs';
import { constants } from 'node:os';
import path from 'node:path';
import { type IPty, spawn } from 'node-pty';
import { ExitMarker } from './exit-marker.ts';
import { endGroupWithUs, endWindowsTree, ProcessTree, sendSignal } from './process-tree.ts';
import { OWNER_TAG } from './strays.ts';
import { settlesWithin } from './within.ts';

export interface ShellOptions {
  command: string;
  cwd: string;
  env: Record<string, string>;
  onData(data: string): void;
}

export interface ShellExit {
  exitCode: number | null;
  signal?: string;
}

/** A command in a PTY. Its owner calls `close` once: after `finished`, or earlier to stop it. */
export interface ShellProcess {
  write(data: string): void;
  finished: Promise<ShellExit>;
  /** Resolves when no process is left and all output is delivered. */
  close(): Promise<void>;
}

/** The shells' status for a command that could not be run. */
export const NOT_STARTED = 127;

const SCREEN = { name: 'xterm-256color', cols: 200, rows: 50 };
/** Lets a helper such as `> >(tee log)` print its last lines before it is ended. */
const DRAIN_MS = 200;
const CLOSE_MS = 3000;

/**
 * node-pty drops unread output when the terminal's last process exits. So the command runs under this script, which
 * outlives it and any signal to its group, prints the status after all of its output, and holds the terminal open
 * until it is killed. It does not trap SIGHUP: when our process dies, the hang-up ends it and then its group.
 * `$0` is the shell, `$1` the command, `$2` the marker's nonce and `$3` the shell's name in its error messages.
 */
const WRAPPER = String.raw`
trap : INT QUIT TERM
exec 3>&2 2>/dev/null
status=0
"$0" -c -- "$1" "$3" 2>&3 3>&- || status=$?
trap - INT QUIT
trap '' TERM TTOU
printf '\033]777;%s;%d\007' "$2" "$status" >/dev/tty || exit
PATH=/usr/bin:/bin:$PATH
exec sleep 86400`;

let posixShell: string | undefined;

/** Bash where there is one, since people write for it. */
export function shellPath(): string {
  if (process.platform === 'win32') return path.join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', 'cmd.exe');
  posixShell ??=
    [...(process.env.PATH ?? '').split(':'), '/bin', '/usr/bin']
      .filter((folder) => path.isAbsolute(folder))
      .map((folder) => path.join(folder, 'bash'))
      .find((file) => existsSync(file)) ?? '/bin/sh';
  return posixShell;
}

export function startShell(options: ShellOptions): ShellProcess {
  // These would override the size of this terminal with that of the one that we were started from.
  const { COLUMNS: _columns, LINES: _lines, ...env } = options.env;
  const start = process.platform === 'win32' ? startOnWindows : startOnPosix;
  return start({ ...options, env: { ...env, TERM: SCREEN.name } });
}

function startOnPosix(options: ShellOptions): ShellProcess {
  const marker = new ExitMarker();
  const tag = `GREENLOOP_TERMINAL_${marker.nonce}`;
  const shell = shellPath();
  const pty = spawn(shell, ['-c', WRAPPER, shell, options.command, marker.nonce, path.basename(shell)], {
    ...SCREEN,
    cwd: options.cwd,
    env: { ...options.env, [tag]: '1', [OWNER_TAG]: '1' },
  });
  const tree = new ProcessTree(pty.pid, tag);
  const dismissGuard = endGroupWithUs(pty.pid);
  const finished = Promise.withResolvers<ShellExit>();
  const deliver = (data: string): void => {
    if (data) options.onData(data);
  };
  const output = pty.onData((chunk) => {
    const data = marker.filter(chunk);
    if (marker.status !== undefined) finished.resolve(exitOfStatus(marker.status));
    deliver(data);
  });
  let wrapperAlive = true;
  const closed = exitOf(pty).then(({ signal }) => {
    wrapperAlive = false;
    // Left alone, the wrapper never exits: it was killed, or it did not start.
    finished.resolve(signal ? { exitCode: null, signal: signalName(signal) } : { exitCode: NOT_STARTED });
  });

  async function close(): Promise<void> {
    // Without a process table, the signal to the group below is all that can be done.
    const endTree = (patienceMs: number): Promise<void> => tree.end(patienceMs).catch(() => undefined);
    await endTree(marker.status === undefined ? 0 : DRAIN_MS);
    // A stop can come before the wrapper has started the command.
    for (let tries = 0; tries < 10 && !(await settlesWithin(finished.promise, 100)); tries++) await endTree(0);
    if (wrapperAlive) sendSignal(-pty.pid, 'SIGKILL');
    dismissGuard();
    await settlesWithin(closed, CLOSE_MS);
    output.dispose();
    deliver(marker.flush());
  }

  return { write: (data) => pty.write(data), finished: finished.promise, close };
}

function startOnWindows(options: ShellOptions): ShellProcess {
  // cmd.exe would run the first line and drop the rest in silence.
  const line = options.command.trim().replace(/\s*\n\s*/g, ' && ');
  // One string, since node-pty quotes a list by rules that cmd.exe does not follow.
  const pty = spawn(shellPath(), `/d /s /c "${line}"`, { ...SCREEN, cwd: options.cwd, env: options.env });
  const output = pty.onData((data) => options.onData(data));
  let running = true;
  const finished = exitOf(pty).then(({ exitCode }) => {
    running = false;
    return { exitCode: exitCode ?? NOT_STARTED };
  });

  async function close(): Promise<void> {
    // The pid is 0 until the console has connected.
    if (running && pty.pid > 0) await endWindowsTree(pty.pid);
    await settlesWithin(finished, CLOSE_MS);
    output.dispose();
    try {
      // Closes the console, which ends the background children that are still attached to it.
      pty.kill();
    } catch {
      // It has closed already.
    }
  }

  return { write: (data) => pty.write(data), finished, close };
}

function exitOf(pty: IPty): Promise<{ exitCode?: number; signal?: number }> {
  return new Promise((resolve) => pty.onExit(resolve));
}

/** A shell reports death by signal N as 128 + N. 129 stays a status: git exits with it on bad usage. */
function exitOfStatus(status: number): ShellExit {
  const signal = status > 129 ? signalName(status - 128) : undefined;
  return signal ? { exitCode: null, signal } : { exitCode: status };
}

function signalName(signal: number): string | undefined {
  return Object.entries(constants.signals).find(([, number]) => number === signal)?.[0];
}
