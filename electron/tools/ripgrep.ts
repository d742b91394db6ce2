import { spawn } from 'node:child_process';
import { ToolError } from './tool.ts';

export interface RipgrepRun {
  args: string[];
  cwd: string;
  signal: AbortSignal;
  /** What to search in place of files. */
  input?: string;
}

/** Ripgrep could not compile the pattern. */
export class PatternError extends ToolError {}

/** Yields the output, cut at each `separator` byte. Leaving the loop early, or the signal, ends the process. */
export async function* ripgrep({ args, cwd, signal, input }: RipgrepRun, separator: string): AsyncGenerator<Buffer> {
  const { rgPath } = await import('@vscode/ripgrep');
  signal.throwIfAborted();
  const child = spawn(rgPath, ['--no-config', '--no-messages', ...args], {
    cwd,
    signal,
    windowsHide: true,
  });
  let failure: Error | undefined;
  let complaint = '';
  const closed = new Promise((resolve) => child.on('close', resolve));
  child.on('error', (error) => (failure = error));
  child.stderr.on('data', (chunk: Buffer) => (complaint += chunk.toString()));
  // It may stop reading early, which breaks the pipe.
  child.stdin.on('error', () => undefined).end(input);
  try {
    let pending = Buffer.alloc(0);
    for await (const chunk of child.stdout) {
      pending = Buffer.concat([pending, chunk as Buffer]);
      for (let end = pending.indexOf(separator); end >= 0; end = pending.indexOf(separator)) {
        yield pending.subarray(0, end);
        pending = pending.subarray(end + 1);
      }
    }
    const code = await closed;
    signal.throwIfAborted();
    if (failure) throw failure;
    // Unreadable files give the same code, but no message.
    if (code === 2 && /regex|pattern|not allowed/i.test(complaint))
      throw new PatternError(complaint.slice(0, 500).trim());
  } finally {
    child.kill();
    child.stdout.destroy();
    await closed;
  }
}
