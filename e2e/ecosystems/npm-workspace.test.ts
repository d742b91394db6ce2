import { readdirSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { packageJson } from '#e2e/support/config.ts';
import { CHECKOUT } from '#e2e/support/environment.ts';
import { writeFiles } from '#e2e/support/folders.ts';
import { temporaryProject } from '#e2e/support/project.ts';
import { allPassed, check, requireToolchain } from './ecosystem.ts';

const TSC = `node "${path.join(CHECKOUT, 'node_modules', 'typescript', 'bin', 'tsc')}"`;
const add = (body: string) => ({
  'packages/core/add.ts': `export function add(a: number, b: number): number {\n  return ${body};\n}\n`,
});

it('checks an npm workspace package by package', async (context) => {
  requireToolchain(context, 'npm --version');
  const root = temporaryProject({
    ...add('a + b'),
    'package.json': packageJson({ test: 'npm test --workspaces' }, { workspaces: ['packages/*'] }),
    'packages/core/package.json': packageJson({ build: TSC }, { name: 'core', type: 'module' }),
    'packages/core/tsconfig.json':
      '{ "compilerOptions": { "module": "nodenext", "outDir": "dist" }, "files": ["add.ts"] }',
    'packages/app/package.json': packageJson(
      { test: 'node --test' },
      { name: 'app', type: 'module', dependencies: { core: '*' } },
    ),
    'packages/app/add.test.js': `import assert from 'node:assert';
import { test } from 'node:test';
import { add } from '../core/dist/add.js';

test('adds', () => assert.equal(add(2, 3), 5));
`,
  });
  expect(await check(root)).toEqual(allPassed('core:build', 'app:test'));
  expect(readdirSync(root).sort()).toEqual(['package.json', 'packages']);

  writeFiles(root, add('String(a + b)'));
  expect(await check(root)).toMatchObject({
    exitCode: 1,
    states: { 'core:build': 'failed', 'app:test': 'blocked' },
    problems: [{ severity: 'error', file: 'packages/core/add.ts', line: 2, code: 'TS2322' }],
  });

  writeFiles(root, add('a - b'));
  expect(await check(root)).toMatchObject({
    exitCode: 1,
    problems: [{ build: 'app:test', severity: 'error', file: 'packages/app/add.test.js', line: 5, test: 'adds' }],
  });
});
