import { type ChildProcess, spawn } from 'node:child_process';
import { endWindowsTree, sendSignal } from '../platform/process-tree.ts';
import { withoutRepositoryVariables } from '../platform/shell-environment.ts';

/** How long to read on after git has gone, while something that a hook left behind holds its output open. */
const DRAIN_MS = 1000;
/** Git removes its lock files on SIGTERM, so it gets time for that. */
const TERMINATE_MS = 2000;
/** These change what every path means, and with one of them git refuses `:(literal)`. */
const PATHSPEC_MODE = /^GIT_(LITERAL|GLOB|NOGLOB|ICASE)_PATHSPECS$/i;

/** Where git runs, and for how long. */
export interface GitPlace {
  cwd: string;
  env: Record<string, string>;
  signal?: AbortSignal;
  /** An index of our own, in place of the user's. */
  indexFile?: string;
}

export interface GitOptions extends GitPlace {
  /** The exit codes that are an answer and no failure. By default only 0. */
  accept?: readonly number[];
  input?: string | Uint8Array;
}

export interface GitResult<Output = string> {
  exitCode: number;
  stdout: Output;
}

export class GitError extends Error {
  /** Undefined when git did not start, or was killed. */
  readonly exitCode: number | undefined;
  /** All that git and its hooks printed. */
  readonly output: string;

  constructor(args: readonly string[], exitCode: number | undefined, output: string) {
    super(`git ${args.join(' ')} failed: ${output}`);
    this.exitCode = exitCode;
    this.output = output;
  }
}

function environment({ env, indexFile }: GitPlace): Record<string, string> {
  const kept = Object.entries(withoutRepositoryVariables(env)).filter(([name]) => !PATHSPEC_MODE.test(name));
  return {
    ...Object.fromEntries(kept),
    ...(indexFile && { GIT_INDEX_FILE: indexFile }),
    GIT_TERMINAL_PROMPT: '0',
    GIT_EDITOR: ':',
    // Failures are told apart by git's English. `LC_ALL` would also change how the hooks read text.
    LANGUAGE: 'en',
  };
}

function endTree(child: ChildProcess): void {
  const { pid } = child;
  if (pid === undefined) return;
  if (process.platform === 'win32') return void endWindowsTree(pid);
  sendSignal(-pid, 'SIGTERM');
  const timer = setTimeout(() => sendSignal(-pid, 'SIGKILL'), TERMINATE_MS);
  child.once('close', () => clearTimeout(timer));
}

/** As `runGit`, for output that need not be UTF-8. */
export function runGitForBytes(args: readonly string[], options: GitOptions): Promise<GitResult<Buffer>> {
  const { cwd, signal, input, accept = [0] } = options;
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const child = spawn('git', ['--no-optional-locks', ...args], {
      cwd,
      env: environment(options),
      windowsHide: true,
      // In a session of its own there is no terminal on which ssh could wait for a password.
      detached: process.platform !== 'win32',
    });
    const stdout: Buffer[] = [];
    const stderr: Buffer[] = [];
    const stop = (): void => endTree(child);
    let drain: NodeJS.Timeout | undefined;
    signal?.addEventListener('abort', stop);
    child.stdout.on('data', (chunk: Buffer) => stdout.push(chunk));
    child.stderr.on('data', (chunk: Buffer) => stderr.push(chunk));
    // Git may fail before it has read its input, and its exit code says so.
    child.stdin.on('error', () => undefined).end(input);
    child.on('error', (error) => reject(new GitError(args, undefined, error.message)));
    child.on('exit', () => {
      // One more turn of the loop reads what a busy process has left in the pipes.
      drain = setTimeout(
        () => setImmediate(() => [child.stdout, child.stderr].map((pipe) => pipe.destroy())),
        DRAIN_MS,
      );
    });
    child.on('close', (exitCode) => {
      clearTimeout(drain);
      signal?.removeEventListener('abort', stop);
      if (exitCode !== null && accept.includes(exitCode)) return resolve({ exitCode, stdout: Buffer.concat(stdout) });
      if (signal?.aborted) return reject(signal.reason as Error);
      const output = Buffer.concat([...stdout, ...stderr]).toString();
      reject(new GitError(args, exitCode ?? undefined, output.trim() || `exit code ${exitCode}`));
    });
  });
}

/** Runs the system's git, with no shell between. It takes no lock that could make the user's own git fail. */
export async function runGit(args: readonly string[], options: GitOptions): Promise<GitResult> {
  const { exitCode, stdout } = await runGitForBytes(args, options);
  return { exitCode, stdout: stdout.toString() };
}

/** For a command that answers with one line, or with exit code 1 when there is no such thing. */
export async function askGit(args: readonly string[], options: GitOptions): Promise<string | undefined> {
  const { exitCode, stdout } = await runGit(args, { ...options, accept: [0, 1] });
  return exitCode === 0 ? stdout.replace(/\r?\n$/, '') : undefined;
}

/** For a command that must answer with one line. */
export async function gitLine(args: readonly string[], options: GitOptions): Promise<string> {
  return (await runGit(args, options)).stdout.replace(/\r?\n$/, '');
}

/** A pathspec for just this name. `--literal-pathspecs` would reach the user's hooks, and break their patterns. */
export function literal(file: string): string {
  return `:(literal)${file}`;
}

/** Runs a command on any number of files, which would not all fit a command line. With none it does nothing. */
export async function runGitOnFiles(args: readonly string[], files: readonly string[], place: GitPlace): Promise<void> {
  if (files.length === 0) return;
  const input = files.map((file) => `${literal(file)}\0`).join('');
  await runGit([...args, '--pathspec-from-file=-', '--pathspec-file-nul'], { ...place, input });
}
