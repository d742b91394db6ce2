import { type ChildProcess, spawn } from 'node:child_process';
import path from 'node:path';
import { CHECKOUT } from './environment.ts';

export interface CliOptions {
  cwd?: string;
  /** Added to the test's own scrubbed environment. */
  env?: Record<string, string | undefined>;
  stdin?: string | Uint8Array;
}

export interface CliResult {
  exitCode: number | null;
  stdout: string;
  stderr: string;
}

/** Starts the built command line through its launcher, as a user's shell would. */
export function startCli(
  args: string[],
  { cwd, env, stdin }: CliOptions = {},
): { process: ChildProcess; result: Promise<CliResult> } {
  const launcher = path.join(CHECKOUT, 'build', 'greenloop.js');
  const child = spawn(process.execPath, [launcher, ...args], { cwd, env: { ...process.env, ...env } });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const) {
    child[name].setEncoding('utf8').on('data', (text: string) => (output[name] += text));
  }
  child.stdin.on('error', () => undefined).end(stdin);
  const result = new Promise<CliResult>((resolve) => child.on('close', (exitCode) => resolve({ exitCode, ...output })));
  return { process: child, result };
}

export function runCli(args: string[], options?: CliOptions): Promise<CliResult> {
  return startCli(args, options).result;
}
