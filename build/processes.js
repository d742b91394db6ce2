import { spawn } from 'node:child_process';
import { constants } from 'node:os';
import { ROOT, SetupError } from './checkout.js';

/** @type {NodeJS.Signals[]} */
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

/**
 * Runs a program to its end, and lets it decide what a signal means.
 * @param {string} program
 * @param {string[]} args
 * @param {import('node:child_process').SpawnOptions} options
 * @returns {Promise<{ code: number, interrupted: boolean }>}
 */
export function supervise(program, args, options) {
  const child = spawn(program, args, options);
  let interrupted = false;
  /** @param {NodeJS.Signals} signal */
  const forward = (signal) => {
    interrupted = true;
    // Ctrl-C goes to the whole process group, and a second one would mean "quit at once".
    if (signal !== 'SIGINT' || options.detached) child.kill(signal);
  };
  for (const signal of SIGNALS) process.on(signal, forward);
  return new Promise((resolve, reject) => {
    child.once('error', (error) => reject(new SetupError(`${program} did not start: ${error.message}`)));
    child.once('exit', (code, signal) => {
      resolve({ code: code ?? 128 + (signal ? constants.signals[signal] : 0), interrupted });
    });
  }).finally(() => {
    for (const signal of SIGNALS) process.off(signal, forward);
  });
}

/**
 * Runs one step of a task in the checkout, and returns its exit code. After a signal no further step runs.
 * @param {string} program
 * @param {string[]} args
 * @param {import('node:child_process').SpawnOptions} [options]
 */
export async function runStep(program, args, options = {}) {
  const { code, interrupted } = await supervise(program, args, { cwd: ROOT, stdio: 'inherit', ...options });
  if (interrupted) process.exit(code || 130);
  return code;
}

/**
 * The streams of a set-up step: its output goes to stderr, since stdout belongs to what the user asked for.
 * @type {import('node:child_process').StdioOptions}
 */
export const TO_STDERR = ['ignore', 2, 2];
