import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { createTemporaryFolder, removeFolder } from '../support/folders.ts';

/** Arguments for `unshare`: the command after them has no network but loopback. */
export const ISOLATED: readonly string[] = [
  '--map-root-user',
  '--net',
  'sh',
  '-c',
  'PATH=$PATH:/usr/sbin:/sbin ip link set lo up && exec "$@"',
  'sh',
];

/** Installs other people's agents, which are only ever run under `ISOLATED`. */
export function installAgents(packages: readonly string[]): Disposable & { folder: string } {
  if (process.platform !== 'linux' || spawnSync('unshare', [...ISOLATED, 'true']).status !== 0) {
    throw new Error('This needs Linux, with `unshare` and `ip`, and the right to make a network namespace.');
  }
  const kept = process.env.GREENLOOP_AGENTS_FOLDER;
  const folder = kept ? path.resolve(kept) : createTemporaryFolder();
  const remove = (): void => (kept ? undefined : removeFolder(folder));
  const args = ['install', '--prefix', folder, '--save-exact', '--no-audit', '--no-fund', ...packages];
  if (spawnSync('npm', args, { stdio: ['ignore', 2, 2] }).status === 0) return { folder, [Symbol.dispose]: remove };
  remove();
  throw new Error(`npm could not install ${packages.join(', ')}.`);
}
