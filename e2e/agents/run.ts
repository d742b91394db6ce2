// `npm run test:agents`: installs the real agents, then runs their tests with no network but loopback.
import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { messageOf } from '#shared/domain/failure.ts';
import { CHECKOUT } from '../support/environment.ts';
import { ISOLATED, installAgents } from './isolation.ts';
import { REAL_AGENTS } from './real-agents.ts';

try {
  using agents = installAgents(REAL_AGENTS.map(({ pinned }) => pinned));
  const vitest = [process.execPath, path.join(CHECKOUT, 'node_modules', 'vitest', 'vitest.mjs')];
  const args = [...ISOLATED, ...vitest, 'run', '--mode', 'agents', ...process.argv.slice(2)];
  const env = { ...process.env, VITEST_AGENTS_FOLDER: agents.folder };
  process.exitCode = spawnSync('unshare', args, { cwd: CHECKOUT, env, stdio: 'inherit' }).status ?? 1;
} catch (error) {
  console.error(messageOf(error));
  process.exitCode = 2;
}
