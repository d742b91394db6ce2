// `npm run test:agents`: installs the real agents, then runs their tests with no network but loopback.
import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { CHECKOUT } from '../support/environment.ts';
import { createTemporaryFolder, removeFolder } from '../support/folders.ts';
import { REAL_AGENTS } from './real-agents.ts';

const ISOLATED = [
  '--map-root-user',
  '--net',
  'sh',
  '-c',
  'PATH=$PATH:/usr/sbin:/sbin ip link set lo up && exec "$@"',
  'sh',
];

function run(program: string, args: string[], env: NodeJS.ProcessEnv = process.env): number {
  return spawnSync(program, args, { cwd: CHECKOUT, env, stdio: 'inherit' }).status ?? 1;
}

function main(): number {
  if (process.platform !== 'linux' || run('unshare', [...ISOLATED, 'true']) !== 0) {
    console.error('These tests need Linux, with `unshare` and `ip`, and the right to make a network namespace.');
    return 2;
  }
  const kept = process.env.GREENLOOP_AGENTS_FOLDER;
  const folder = kept ? path.resolve(kept) : createTemporaryFolder();
  try {
    const packages = REAL_AGENTS.map(({ pinned }) => pinned);
    const installed = run('npm', [
      'install',
      '--prefix',
      folder,
      '--save-exact',
      '--no-audit',
      '--no-fund',
      ...packages,
    ]);
    if (installed !== 0) return installed;
    const vitest = [process.execPath, path.join(CHECKOUT, 'node_modules', 'vitest', 'vitest.mjs')];
    const args = ['run', '--mode', 'agents', ...process.argv.slice(2)];
    return run('unshare', [...ISOLATED, ...vitest, ...args], { ...process.env, VITEST_AGENTS_FOLDER: folder });
  } finally {
    if (!kept) removeFolder(folder);
  }
}

process.exitCode = main();
