import { existsSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { writeFiles } from '#e2e/support/folders.ts';
import { temporaryProject } from '#e2e/support/project.ts';
import { allPassed, check, requireToolchain } from './ecosystem.ts';

const main = (result: string) => ({ 'main.c': `int main(void) {\n  return ${result};\n}\n` });

it.skipIf(process.platform === 'win32')('checks a C project with a makefile, and installs nothing', async (context) => {
  requireToolchain(context, 'make --version', 'cc --version');
  const root = temporaryProject({
    ...main('0'),
    // Some makes compare times in whole seconds, and would miss an edit made straight after a build.
    Makefile: '.PHONY: app test install\napp:\n\tcc -o $@ main.c\ntest:\n\t./app\ninstall: app\n\tcp app installed\n',
  });
  expect(await check(root)).toEqual(allPassed('build', 'test'));
  expect(existsSync(path.join(root, 'installed'))).toBe(false);

  writeFiles(root, main('missing'));
  expect(await check(root)).toMatchObject({
    exitCode: 1,
    states: { build: 'failed', test: 'blocked' },
    problems: [{ severity: 'error', file: 'main.c', line: 2, message: expect.stringContaining('missing') }],
  });

  writeFiles(root, main('1'));
  expect(await check(root)).toMatchObject({ exitCode: 1, problems: [{ build: 'test', severity: 'error' }] });
});
