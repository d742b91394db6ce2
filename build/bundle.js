import { readdirSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { ROOT, SetupError, say } from './checkout.js';
import { TO_STDERR } from './processes.js';
import { runTool } from './tools.js';

const SOURCES = [
  'electron',
  'renderer',
  'shared',
  'build',
  'electron.vite.config.ts',
  'package.json',
  'package-lock.json',
];
/** Its time is the start of the last build that succeeded, so a save during a build counts as newer. */
const STAMP = path.join(ROOT, 'out', '.built');

/**
 * A folder's own time counts too, since that is all that a deleted file changes.
 * @param {string} file
 * @returns {number}
 */
function lastChange(file) {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats || file.endsWith('.test.ts')) return 0;
  const children = stats.isDirectory() ? readdirSync(file) : [];
  return Math.max(stats.mtimeMs, ...children.map((name) => lastChange(path.join(file, name))));
}

export async function bundle() {
  say('building');
  const startedAt = new Date();
  rmSync(STAMP, { force: true });
  if ((await runTool('electron-vite', ['build', '--logLevel', 'warn'], { stdio: TO_STDERR })) !== 0) {
    throw new SetupError('the build failed; the cause is above.');
  }
  writeFileSync(STAMP, '');
  utimesSync(STAMP, startedAt, startedAt);
}

export async function bundleIfStale() {
  const builtAt = lastChange(STAMP);
  if (SOURCES.some((source) => lastChange(path.join(ROOT, source)) > builtAt)) await bundle();
}
