import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { runCli } from '#e2e/support/cli.ts';
import { writeFiles } from '#e2e/support/folders.ts';
import { temporaryProject } from '#e2e/support/project.ts';
import { allPassed, check, requireToolchain } from './ecosystem.ts';

const add = (body: string) => ({
  'src/lib.rs': `pub fn add(a: i32, b: i32) -> i32 {\n    ${body}\n}\n\n#[test]\nfn adds() {\n    assert_eq!(add(2, 3), 5);\n}\n`,
});

it('checks a crate, and formats it with no model', { timeout: 300_000 }, async (context) => {
  requireToolchain(context, 'cargo --version', 'cargo fmt --version');
  const root = temporaryProject({
    ...add('a + b'),
    '.gitignore': 'target\n',
    'Cargo.toml': '[package]\nname = "calc"\nversion = "0.1.0"\nedition = "2021"\n',
  });
  expect(await check(root)).toEqual(allPassed('build', 'fmt', 'test'));

  writeFiles(root, add('a + b + c'));
  expect(await check(root)).toMatchObject({
    exitCode: 1,
    states: { build: 'failed', test: 'blocked' },
    problems: [{ severity: 'error', file: 'src/lib.rs', line: 2, code: 'E0425' }],
  });

  writeFiles(root, add('a - b'));
  expect(await check(root)).toMatchObject({
    exitCode: 1,
    problems: [{ build: 'test', severity: 'error', file: 'src/lib.rs', line: 7, test: 'adds' }],
  });

  writeFiles(root, add('a+b'));
  expect(await check(root)).toMatchObject({
    exitCode: 0,
    problems: [{ build: 'fmt', severity: 'warning', file: 'src/lib.rs' }],
  });
  expect(await runCli(['fix', root])).toMatchObject({ exitCode: 0 });
  expect(readFileSync(path.join(root, 'src', 'lib.rs'), 'utf8')).toBe(add('a + b')['src/lib.rs']);
});
