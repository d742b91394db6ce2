import { existsSync } from 'node:fs';
import path from 'node:path';
import { isatty } from 'node:tty';
import { pathToFileURL } from 'node:url';
import { ROOT, SetupError } from './checkout.js';
import { supervise } from './processes.js';
import { isNewEnough, requireRuntime } from './runtime.js';

const CLI = path.join(ROOT, 'out', 'main', 'cli.js');

/** Runs the command line in this process. It sets the exit code itself. */
export async function runHere() {
  // Some releases of Node 24 call SQLite experimental, which is nothing that a user can act on.
  const printers = process.listeners('warning');
  process.removeAllListeners('warning').on('warning', (warning) => {
    if (warning.name !== 'ExperimentalWarning') for (const print of printers) print(warning);
  });
  await import(pathToFileURL(CLI).href);
}

/**
 * Runs the command line on a Node that is new enough. The PATH stays as it is, since the user's builds inherit it.
 * @param {string[]} args
 */
export async function launch(args) {
  if (!existsSync(CLI)) throw new SetupError(`this copy is not built yet. Run "npm run build" in ${ROOT}.`);
  if (isNewEnough()) {
    process.argv.splice(1, Infinity, CLI, ...args);
    await runHere();
    return undefined;
  }
  const runtime = requireRuntime();
  const { code } = await supervise(runtime.program, [path.join(ROOT, 'build', 'handed-over.js'), ...args], {
    env: { ...process.env, ...runtime.env },
    stdio: ['inherit', 'inherit', 'inherit', 'ipc'],
    // With no terminal, a signal comes from a program, which may aim at this process or at its group. In a group of
    // its own the child gets it exactly once either way.
    detached: process.platform !== 'win32' && ![0, 1, 2].some((descriptor) => isatty(descriptor)),
  });
  return code;
}
