import { symlinkSync } from 'node:fs';
import path from 'node:path';
import iconv from 'iconv-lite';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { type Files, git, writeFiles } from '#e2e/support/folders.ts';
import { temporaryProject } from '#e2e/support/project.ts';
import { toolBench } from '#e2e/support/tool-bench.ts';
import { listFiles } from './list-files.ts';
import { searchFiles } from './search-files.ts';

const search = async (files: Files, input: object) => (await toolBench(files).call(searchFiles, input)).output;

const PROJECT: Files = {
  '.gitignore': 'dist/\n*.log\n',
  'src/.gitignore': '!kept.log\n',
  ...Object.fromEntries(
    ['.env', '.env.example', 'server.pem', 'a.ts', 'src/b.ts', 'src/kept.log', 'src/deep/c.js', 'src/deep/d.log']
      .concat(['dist/e.ts', 'node_modules/lib/dist/f.ts'])
      .map((name) => [name, 'needle\n']),
  ),
};

describe.each(['in git', 'outside git'])('%s', (where) => {
  function bench() {
    const made = toolBench(PROJECT);
    // An ignore file above the project is none of its business.
    writeFiles(path.dirname(made.root), { '.gitignore': '*.ts\n' });
    if (where === 'in git') git(made.root, 'init');
    return made;
  }

  test.each([
    [{}, '.env.example a.ts src/b.ts src/deep/c.js src/kept.log'],
    [{ glob: '*' }, '.env.example a.ts src/b.ts src/deep/c.js src/kept.log'],
    [{ glob: '*.ts' }, 'a.ts src/b.ts'],
    [{ glob: '!*.{ts,log}' }, '.env.example src/deep/c.js'],
    [{ path: 'src' }, 'src/b.ts src/deep/c.js src/kept.log'],
    [{ path: 'src', glob: 'src/**/*.js' }, 'src/deep/c.js'],
    [{ path: 'src/deep' }, 'src/deep/c.js'],
    [{ path: 'src/b.ts' }, 'src/b.ts'],
    [{ path: 'dist' }, 'dist/e.ts'],
    [{ path: 'node_modules/lib' }, 'node_modules/lib/dist/f.ts'],
  ])('searches %j', async (input, files) => {
    const { output } = await bench().call(searchFiles, { pattern: 'needle', ...input });
    expect(output.split('\n').sort()).toEqual(files.split(' ').map((file) => `${file}:1: needle`));
  });

  test.each([
    [{}, '.env .env.example .gitignore a.ts server.pem src/'],
    [{ path: 'src', recursive: true }, 'src/.gitignore src/b.ts src/deep/ src/deep/c.js src/kept.log'],
    [{ path: 'node_modules/lib' }, 'node_modules/lib/dist/'],
  ])('lists %j', async (input, files) => {
    expect((await bench().call(listFiles, input)).output.split('\n')).toEqual(files.split(' '));
  });
});

test.each([
  ['total(items)', '1: total(items)'],
  ['total(', '1: total(items)'],
  ['^t\\w+\\(.*\\)$', '1: total(items)'],
  ['(?i)TOTAL', '1: total(items)'],
  ['--force', '2: --force'],
  ['a)|(b', '3: f(a)|(b)'],
  ['"\\n"', '4: "\\n"'],
])('finds %s', async (pattern, found) => {
  const output = await search({ a: 'total(items)\r\n--force\r\nf(a)|(b)\r\n"\\n"\r\n' }, { pattern });
  expect(output.split('\n').filter((line) => !line.startsWith('['))).toEqual([`a:${found}`]);
});

test.each(['Привет', 'hello'])('finds %s in other encodings', async (pattern) => {
  const text = 'hello: Привет, мир\n';
  const files = { a: iconv.encode(text, 'windows-1251'), b: iconv.encode(text, 'utf-16le', { addBOM: true }), c: text };
  expect((await search(files, { pattern })).split('\n').sort()).toEqual(
    ['a', 'b', 'c'].map((name) => `${name}:1: ${text.trim()}`),
  );
});

test('a search of a protected file is declared as one', async () => {
  expect(await toolBench(PROJECT).action(searchFiles, { pattern: 'x', path: '.env' })).toMatchObject({
    path: { protected: true },
  });
});

test.skipIf(process.platform === 'win32')(
  'neither tool goes through a link, nor shows what .env links to',
  async () => {
    const outside = temporaryProject({ 'secret.txt': 'needle' });
    const bench = toolBench({ settings: 'needle' });
    symlinkSync(outside, path.join(bench.root, 'folder'));
    symlinkSync(path.join(outside, 'secret.txt'), path.join(bench.root, 'file'));
    symlinkSync('settings', path.join(bench.root, '.env'));
    expect((await bench.call(searchFiles, { pattern: 'needle' })).output).toMatch(/^No matches/);
    expect((await bench.call(listFiles, { recursive: true })).output).toBe(
      '.env (link)\nfile (link)\nfolder (link)\nsettings',
    );
    expect(await bench.action(listFiles, { path: 'folder' })).toEqual({
      kind: 'read',
      path: { absolute: outside, protected: false },
    });
  },
);

test("the user's ripgrep configuration has no effect", async () => {
  vi.stubEnv('RIPGREP_CONFIG_PATH', path.join(temporaryProject({ config: '--invert-match\n' }), 'config'));
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(await search({ a: 'needle\nhay\n' }, { pattern: 'needle' })).toBe('a:1: needle');
});

test('long results are cut, and say so', async () => {
  expect(await search({ a: 'needle\n'.repeat(100_000) }, { pattern: 'needle' })).toMatch(
    /a:200: needle\n\[Cut after 200/,
  );
  expect(await search({ a: `needle${'x'.repeat(5_000_000)}` }, { pattern: 'needle' })).toMatch(
    /^a:1: needlex{394} \[.*omitted/,
  );
  const many = Object.fromEntries(Array.from({ length: 600 }, (_, index) => [`a/${index}`, '']));
  expect((await toolBench({ ...many, z: '' }).call(listFiles, { recursive: true })).output).toMatch(
    /\nz\n\[Cut after 500/,
  );
});

test.each([
  [searchFiles, { pattern: '' }, 'empty'],
  [searchFiles, { pattern: 'a\nb' }, 'one line'],
  [searchFiles, { pattern: 'a'.repeat(3000) }, 'at most'],
  [searchFiles, { pattern: 'a', path: 'gone' }, 'does not exist'],
  [listFiles, { path: 'gone' }, 'does not exist'],
  [listFiles, { path: 'a' }, 'not a folder'],
])('explains bad call %#', async (tool, input, message) => {
  expect(await toolBench({ a: '' }).mistake(tool, input)).toContain(message);
});

test('a stop ends the search', async () => {
  const bench = toolBench({ a: 'needle' }, { signal: AbortSignal.abort(new Error('stopped')) });
  await expect(bench.call(searchFiles, { pattern: 'needle' })).rejects.toThrow('stopped');
});
