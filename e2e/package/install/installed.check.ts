import path from 'node:path';
import { expect, inject, test } from 'vitest';
import { expectFixToWork, expectServeToWork, run } from '../installed.ts';

test.for(['archive', 'git'])('installed from the %s, fix and serve work outside the checkout', async (source) => {
  const command = path.join(inject('installs'), source, 'bin', 'greenloop');
  expect((await run(command, ['--version'])).stdout).toMatch(/^\d+\.\d+\.\d+\n$/);
  await expectFixToWork(command);
  await expectServeToWork(command);
});
