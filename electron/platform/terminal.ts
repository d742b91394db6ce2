import { statSync } from 'node:fs';
import path from 'node:path';
import { messageOf } from '#shared/domain/failure.ts';
import { isMissing } from './paths.ts';
import { NOT_STARTED, type ShellProcess, shellPath, startShell } from './shell-process.ts';

export interface TerminalOptions {
  command: string;
  cwd: string;
  env: Record<string, string>;
  timeoutMs?: number;
  signal?: AbortSignal;
  onData(data: string): void;
}

export interface TerminalExit {
  /** Null when a signal, a stop or the timeout ended it. */
  exitCode: number | null;
  signal?: string;
  ended?: 'stopped' | 'timeout';
}

export interface Terminal {
  write(data: string): void;
  /** Never rejects. Resolves once all output is delivered and every process that the command started is gone. */
  exited: Promise<TerminalExit>;
}

/** A longer delay overflows, and the timer fires at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** The shell that runs commands, as the model is told. */
export function shellName(): string {
  return path.basename(shellPath());
}

export function startTerminal(options: TerminalOptions): Terminal {
  if (options.signal?.aborted) return endedTerminal(Promise.resolve({ exitCode: null, ended: 'stopped' }));
  try {
    checkStartable(options);
    return supervise(startShell(options), options);
  } catch (error) {
    // Output never arrives before the caller has its terminal.
    return endedTerminal(
      Promise.resolve().then(() => {
        options.onData(`The command could not start: ${messageOf(error)}\r\n`);
        return { exitCode: NOT_STARTED };
      }),
    );
  }
}

function checkStartable({ command, cwd }: TerminalOptions): void {
  // The system would cut the command there and run the first part.
  if (command.includes('\0')) throw new Error('it holds a NUL character.');
  try {
    if (!statSync(cwd).isDirectory()) throw new Error(`${cwd} is not a folder.`);
  } catch (error) {
    throw isMissing(error) ? new Error(`the folder ${cwd} does not exist.`) : error;
  }
}

function supervise(shell: ShellProcess, { signal, timeoutMs }: TerminalOptions): Terminal {
  const interrupted = Promise.withResolvers<TerminalExit>();
  const stop = (): void => interrupted.resolve({ exitCode: null, ended: 'stopped' });
  const timeOut = (): void => interrupted.resolve({ exitCode: null, ended: 'timeout' });
  const timer = timeoutMs === undefined ? undefined : setTimeout(timeOut, Math.min(timeoutMs, LONGEST_TIMER_MS));
  signal?.addEventListener('abort', stop);
  let running = true;
  return {
    write(data) {
      if (running) shell.write(data);
    },
    exited: Promise.race([shell.finished, interrupted.promise]).then(async (exit) => {
      running = false;
      clearTimeout(timer);
      signal?.removeEventListener('abort', stop);
      await shell.close();
      return exit;
    }),
  };
}

function endedTerminal(exited: Promise<TerminalExit>): Terminal {
  return { write: () => undefined, exited };
}
