import { existsSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { findProgram, ROOT, SetupError, say } from './checkout.js';
import { electronBinary } from './electron.js';
import { runStep, TO_STDERR } from './processes.js';

const NODE_MAJOR = 24;
const FOLDER = path.join(ROOT, '.runtime');
const OWN_NODE = path.join(FOLDER, process.platform === 'win32' ? 'node.exe' : 'bin/node');
/** Written last, so that an interrupted download is never taken for a Node. */
const COMPLETE = path.join(FOLDER, 'complete');

/** @typedef {{ program: string, env: Record<string, string> }} Runtime */

export function isNewEnough() {
  return Number.parseInt(process.versions.node, 10) >= NODE_MAJOR;
}

/** @returns {Runtime | undefined} */
function findRuntime() {
  if (isNewEnough()) return { program: process.execPath, env: {} };
  if (existsSync(COMPLETE) && existsSync(OWN_NODE)) return { program: OWN_NODE, env: {} };
  const electron = electronBinary(ROOT);
  return electron ? { program: electron, env: { ELECTRON_RUN_AS_NODE: '1' } } : undefined;
}

/** A Node that can run Greenloop: this one, the one in .runtime/, or the one inside Electron. */
export function requireRuntime() {
  const runtime = findRuntime();
  if (runtime) return runtime;
  throw new SetupError(
    `Node ${NODE_MAJOR} or later is needed, and this is ${process.version}. Install it from https://nodejs.org, ` +
      `or install micromamba or conda and run "npm run setup" in ${ROOT}, which gets one for Greenloop alone.`,
  );
}

/** On an old Node, gets a new one from conda-forge, where a client for that is installed. */
export async function installRuntime() {
  if (isNewEnough() || findRuntime()?.program === OWN_NODE) return;
  const conda = findProgram(['micromamba', 'mamba', 'conda']) ?? process.env.MAMBA_EXE ?? process.env.CONDA_EXE;
  if (!conda) return;
  say(`this is Node ${process.version}; putting Node ${NODE_MAJOR} in ${FOLDER}`);
  rmSync(FOLDER, { recursive: true, force: true });
  const source = ['--override-channels', '--channel', 'conda-forge', `nodejs=${NODE_MAJOR}`];
  const code = await runStep(conda, ['create', '--yes', '--quiet', '--prefix', FOLDER, ...source], {
    stdio: TO_STDERR,
  });
  if (code === 0 && existsSync(OWN_NODE)) writeFileSync(COMPLETE, '');
  else say(`${path.basename(conda)} could not install Node ${NODE_MAJOR}`);
}
