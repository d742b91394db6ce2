import { readFileSync } from 'node:fs';
import path from 'node:path';
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { configOf, environmentWith, load, packageJson } from '#e2e/support/config.ts';
import { CHECKOUT } from '#e2e/support/environment.ts';
import { writeFiles } from '#e2e/support/folders.ts';
import { temporaryProject } from '#e2e/support/project.ts';
import { parseBuildFile } from './build-file.ts';
import { customizationFiles } from './customize.ts';
import type { ProjectConfig } from './definitions.ts';
import { FORMATS_README } from './formats-readme.ts';
import { loadConfig } from './load-config.ts';
import { jsonSchemaText } from './schema.ts';

const EMPTY: ProjectConfig = { source: 'detected', builds: [], deploy: [], scripts: [] };
const filesFor = (config: ProjectConfig) =>
  Object.fromEntries(customizationFiles(config).map((file) => [file.path, file.content]));

it('writes a build.yml that loads back to what was detected', async () => {
  const matcher = {
    fileLocation: ['relative', '${workspaceFolder}/src'],
    pattern: { regexp: '^(.+):(\\d+): (.*)$', message: 3 },
  };
  const root = temporaryProject({
    'package.json': packageJson(
      { lint: 'eslint .', e2e: 'playwright test', dev: 'vite', "it's: 1": 'x' },
      { workspaces: ['packages/*'] },
    ),
    'packages/[old] lib/package.json': packageJson({ build: 'tsc', test: 'vitest' }),
    'go.mod': 'module a\n',
    'Cargo.toml': '',
    'CMakeLists.txt': 'enable_testing()\n',
    'test_a.py': 'def test_a(): pass\n',
    '.vscode/tasks.json': JSON.stringify({
      tasks: [{ label: '1.10', type: 'shell', command: 'true', problemMatcher: matcher }],
    }),
  });
  const env = environmentWith(['gofmt', 'cargo-fmt']);
  const detected = configOf(await loadConfig(root, env));
  expect(detected.builds.length).toBe(15);
  writeFiles(root, filesFor(detected));
  expect(await loadConfig(root, env)).toEqual({ ok: true, config: { ...detected, source: 'file' } });
});

it('keeps any name, command and variable as it is', async () => {
  const root = temporaryProject();
  const piece = fc.constantFrom(
    'a',
    'я',
    ' ',
    ': ',
    ' #',
    '"',
    "'",
    '\\',
    '*',
    '!',
    '<<',
    '~',
    'null',
    'true',
    '1.0',
    '0x1',
    '[',
    '{',
    '- ',
    ',',
    '__proto__',
  );
  const text = fc
    .array(piece, { minLength: 1, maxLength: 3 })
    .map((pieces) => pieces.join('').trim())
    .filter(Boolean);
  await fc.assert(
    fc.asyncProperty(text, text, text, async (name, line, value) => {
      const job = {
        name,
        command: `${line}\n${line}`,
        cwd: '.',
        env: { [name]: value },
        scriptBodies: [],
        matchers: [],
      };
      const first = { ...job, needs: [], timeoutMs: 1500, manual: true, fix: line };
      const config: ProjectConfig = {
        source: 'file',
        builds: [first, { ...first, name: `${name}2`, needs: [name] }],
        deploy: [{ ...job, ready: { pattern: 'on \\d+' }, restart: true }],
        scripts: [{ ...job, timeoutMs: 7_200_000 }],
      };
      expect(await parseBuildFile(root, 'build.yml', filesFor(config)['.greenloop/build.yml']!)).toEqual({
        ok: true,
        config,
      });
    }),
    { numRuns: 200 },
  );
});

it('writes a starter whose examples work once they are uncommented', async () => {
  const files = filesFor(EMPTY);
  const starter = files['.greenloop/build.yml']!;
  expect(starter).toMatch(/^# yaml-language-server: \$schema=\.\/build\.schema\.json\n/);
  expect(files['.greenloop/build.schema.json']).toBe(jsonSchemaText());
  expect(configOf(await load(files))).toEqual({ ...EMPTY, source: 'file' });
  const { builds, deploy, scripts } = configOf(
    await load({ '.greenloop/build.yml': starter.replace(/^ {2}# /gm, '  ') }),
  );
  expect([builds.length, deploy.length, scripts.length]).toEqual([2, 1, 1]);
});

it('keeps the published schema in step', async () => {
  await expect(jsonSchemaText()).toMatchFileSnapshot(path.join(CHECKOUT, 'docs', 'build.schema.json'));
});

it.each([
  ['docs/configuration.md', readFileSync(path.join(CHECKOUT, 'docs', 'configuration.md'), 'utf8')],
  ['.greenloop/README.md', FORMATS_README],
])('loads every example of %s, which names every key', async (_, text) => {
  const examples = [...text.matchAll(/^```yaml\n(.*?)^```/gms)].map(([, example]) => example!);
  expect(examples.length).toBeGreaterThan(1);
  for (const example of examples)
    expect(configOf(await load({ '.greenloop/build.yml': example })).builds).not.toEqual([]);
  const keys = new Set<string>();
  JSON.parse(jsonSchemaText(), (key, value: object) => {
    if (key === 'properties') for (const name of Object.keys(value)) keys.add(name);
    return value;
  });
  expect(keys).toContain('regexp');
  expect([...keys].filter((key) => !text.includes(`\`${key}\``) && !text.includes(`${key}:`))).toEqual([]);
});
