import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { runCli } from '#e2e/support/cli.ts';
import { CHECKOUT } from '#e2e/support/environment.ts';
import { writeFiles } from '#e2e/support/folders.ts';
import { temporaryProject } from '#e2e/support/project.ts';
import { allPassed, check, requireToolchain } from './ecosystem.ts';

const add = (body: string) => ({
  'main.go': `package main\n\nfunc add(a, b int) int {\n\treturn ${body}\n}\n\nfunc main() {}\n`,
});

// Go first compiles its standard library, which a cache in the temporary home would have it do on every run.
process.env.GOCACHE = path.join(CHECKOUT, 'node_modules', '.cache', 'go-build');

it('checks a Go module, and formats it with no model', { timeout: 600_000 }, async (context) => {
  requireToolchain(context, 'go version');
  const root = temporaryProject({
    ...add('a + b'),
    'go.mod': 'module calc\n\ngo 1.20\n',
    'main_test.go':
      'package main\n\nimport "testing"\n\nfunc TestAdd(t *testing.T) {\n\tif add(2, 3) != 5 {\n\t\tt.Error("not 5")\n\t}\n}\n',
  });
  expect(await check(root)).toEqual(allPassed('build', 'vet', 'fmt', 'test'));
  expect(readdirSync(root).sort()).toEqual(['go.mod', 'main.go', 'main_test.go']);

  writeFiles(root, add('a + c'));
  expect(await check(root)).toMatchObject({
    exitCode: 1,
    states: { build: 'failed', test: 'blocked' },
    problems: [{ severity: 'error', file: 'main.go', line: 4, message: 'undefined: c' }],
  });

  writeFiles(root, add('a - b'));
  expect(await check(root)).toMatchObject({
    exitCode: 1,
    problems: [{ build: 'test', severity: 'error', file: 'main_test.go', line: 7, test: 'TestAdd' }],
  });

  writeFiles(root, add('a+b'));
  expect(await check(root)).toMatchObject({
    exitCode: 0,
    problems: [{ build: 'fmt', severity: 'warning', file: 'main.go' }],
  });
  expect(await runCli(['fix', root])).toMatchObject({ exitCode: 0 });
  expect(readFileSync(path.join(root, 'main.go'), 'utf8')).toBe(add('a + b')['main.go']);
});
