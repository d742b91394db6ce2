import { readdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import { writeFiles } from '#e2e/support/folders.ts';
import { temporaryProject } from '#e2e/support/project.ts';
import { allPassed, check, requireToolchain } from './ecosystem.ts';

const PYTHON = process.platform === 'win32' ? 'python' : 'python3';
const add = (body: string) => ({ 'calc.py': `def add(a, b):\n    return ${body}\n` });

it('checks a project that uses unittest', async (context) => {
  requireToolchain(context, `${PYTHON} --version`);
  const root = temporaryProject({
    ...add('a + b'),
    'tests/test_calc.py': `import unittest
from calc import add

class CalcTest(unittest.TestCase):
    def test_add(self):
        self.assertEqual(add(2, 3), 5)
`,
  });
  expect(await check(root)).toEqual(allPassed('unittest'));
  expect(readdirSync(root).sort()).toEqual(['calc.py', 'tests']);

  writeFiles(root, add('a - b'));
  expect(await check(root)).toMatchObject({
    exitCode: 1,
    problems: [{ severity: 'error', file: 'tests/test_calc.py', line: 6, test: expect.stringContaining('test_add') }],
  });
});

it('checks a project that uses pytest', async (context) => {
  requireToolchain(context, `${PYTHON} -m pytest --version`);
  const root = temporaryProject({
    ...add('a + b'),
    'pyproject.toml': '[project]\nname = "calc"\n\n[tool.pytest.ini_options]\ntestpaths = ["tests"]\n',
    'tests/test_calc.py': 'from calc import add\n\ndef test_add():\n    assert add(2, 3) == 5\n',
  });
  expect(await check(root)).toEqual(allPassed('pytest'));

  writeFiles(root, add('a - b'));
  expect(await check(root)).toMatchObject({
    exitCode: 1,
    problems: [{ severity: 'error', file: 'tests/test_calc.py', line: 4, test: expect.stringContaining('test_add') }],
  });
});
