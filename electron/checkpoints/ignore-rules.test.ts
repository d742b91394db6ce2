import { rmSync } from 'node:fs';
import path from 'node:path';
import * as fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { commitAll, type Files, git, writeFiles } from '#e2e/support/folders.ts';
import { temporaryProject } from '#e2e/support/project.ts';
import { CheckpointStore } from './checkpoint-store.ts';

const empty = (...names: string[]): Files => Object.fromEntries(names.map((name) => [name, '']));
const pathsOf = (deltas: { path: string }[]) => deltas.map((delta) => delta.path);
const seenIn = async (root: string) => pathsOf(await open(root).scan());

function open(root: string): CheckpointStore {
  const storeFolder = temporaryProject();
  return new CheckpointStore({ root, storeFolder, dataFolder: storeFolder });
}

test('agrees with git on nested ignore files, from the top and from a subfolder', async () => {
  const folders = ['', 'a/', 'b/', 'a/a/', 'a/b/', 'a/b/a/', 'a/[x]/'];
  const root = temporaryProject(empty(...folders.flatMap((folder) => [`${folder}x.log`, `${folder}y`])));
  git(root, 'init');
  const pattern = fc.constantFrom(
    '*.log',
    'b',
    'b/',
    '/b',
    'a/b',
    'a/*',
    '**/a/y',
    'b/**',
    '*',
    '*/',
    'y ',
    '?x?',
    '#y',
  );
  const rule = fc.tuple(fc.constantFrom('', '!'), pattern).map((parts) => parts.join(''));
  const rules = fc.array(rule, { maxLength: 3 }).map((lines) => lines.join('\r\n'));
  const listedByGit = (folder: string) =>
    git(folder, 'ls-files', '-z', '--others', '--exclude-standard').split('\0').filter(Boolean).sort();
  await fc.assert(
    fc.asyncProperty(rules, rules, rules, rules, async (exclude, top, middle, deep) => {
      writeFiles(root, {
        '.git/info/exclude': exclude,
        '.gitignore': top,
        'a/.gitignore': middle,
        'a/b/.gitignore': deep,
      });
      expect(await seenIn(root)).toEqual(listedByGit(root));
      const inSubfolder = listedByGit(path.join(root, 'a'));
      fc.pre(inSubfolder.length > 0);
      expect(await seenIn(path.join(root, 'a'))).toEqual(inSubfolder);
    }),
    { numRuns: 80 },
  );
});

test('a deeper file can bring back a folder', async () => {
  const files = { '.gitignore': 'build/\n*.log', 'app/.gitignore': '!build/' };
  const root = temporaryProject({
    ...files,
    ...empty('build/a', 'app/build/a', 'app/build/a.log', 'app/build/x/build/a'),
  });
  expect(await seenIn(root)).toEqual(['.gitignore', 'app/.gitignore', 'app/build/a', 'app/build/x/build/a']);
});

test.each([
  ['a byte-order mark', Buffer.from('\ufeffлог\r\n')],
  ['UTF-16', Buffer.from('\ufeffлог\r\n', 'utf16le')],
  ['broken patterns', Buffer.from('[\n\\\n[z-a]\n(\n!\n/\nлог')],
])('reads an ignore file with %s', async (_, rules) => {
  expect(await seenIn(temporaryProject({ '.gitignore': rules, ...empty('a', 'лог') }))).toEqual(['.gitignore', 'a']);
});

test("honours the user's ignore file, at its usual place or where their configuration says", async () => {
  const home = temporaryProject({ '.config/git/ignore': 'a', 'my #ignore': 'b' });
  vi.stubEnv('HOME', home);
  onTestFinished(() => void vi.unstubAllEnvs());
  const root = temporaryProject(empty('a', 'b'));
  expect(await seenIn(root)).toEqual(['b']);
  writeFiles(home, {
    '.gitconfig': '[include]\r\n\tpath = more\r\n',
    more: '[Core]\n excludesFile = "~/my #ignore" ; mine\n[include]\npath = .gitconfig',
  });
  expect(await seenIn(root)).toEqual(['a']);
});

test("a linked worktree has the repository's excludes and its way with case", async () => {
  const top = temporaryProject(empty('a'));
  commitAll(top);
  const linked = path.join(temporaryProject(), 'linked');
  git(top, 'worktree', 'add', linked);
  writeFiles(top, { '.git/info/exclude': 'notes' });
  writeFiles(linked, empty('Notes'));
  git(top, 'config', 'core.ignoreCase', 'false');
  expect(await seenIn(linked)).toEqual(['Notes', 'a']);
  git(top, 'config', 'core.ignoreCase', 'true');
  expect(await seenIn(linked)).toEqual(['a']);
});

test('a project that the repository around it ignores still has its files', async () => {
  const home = temporaryProject({ '.gitignore': '*', 'code/app/a': '' });
  git(home, 'init');
  expect(await seenIn(path.join(home, 'code/app'))).toEqual(['a']);
});

test('always skips what tools make, and always sees .greenloop', async () => {
  const skipped = empty(
    ...'node_modules/a app/node_modules/a .venv/a env/pyvenv.cfg env/lib/a target/CACHEDIR.TAG target/a'.split(' '),
    ...'__pycache__/a .mypy_cache/a a.o a.tsbuildinfo .eslintcache .a.swp a~ .#a .greenloop-1f.tmp'.split(' '),
  );
  const seen = ['.greenloop/build.yml', '.greenloop/deep/a', 'app/env/a'];
  const root = temporaryProject({ ...skipped, ...empty(...seen), '.gitignore': '.git*\n.greenloop/\n*.yml\ndeep' });
  expect(await seenIn(root)).toEqual(seen);
});

test.each(['.gitignore', '.git/info/exclude'])('files do not come or go with a rule in %s', async (rulesFile) => {
  const root = temporaryProject({ ...empty('src/.env', 'src/dist/a', 'notes', 'docs/a'), [rulesFile]: '.env\ndist' });
  git(root, 'init');
  const store = open(root);
  const withoutRules = (deltas: { path: string }[]) => pathsOf(deltas).filter((name) => name !== rulesFile);
  const before = await store.take();
  writeFiles(root, { [rulesFile]: 'notes\ndocs' });
  expect(withoutRules(await store.scan([rulesFile]))).toEqual([]);
  const after = await store.take();
  expect(withoutRules(await store.compare(before.id, after.id))).toEqual([]);
  expect(withoutRules(await store.compare(after.id, before.id))).toEqual([]);

  writeFiles(root, { 'src/dist/a': 'changed', notes: 'changed' });
  expect(await store.scan(['src/dist/a', 'notes'])).toMatchObject([{ path: 'src/dist/a', before: expect.anything() }]);
});

test('a file that is really made or deleted along with a rule does show', async () => {
  const root = temporaryProject({ '.gitignore': 'made', deleted: '' });
  const store = open(root);
  const before = await store.take();
  writeFiles(root, { '.gitignore': 'deleted', made: '' });
  rmSync(path.join(root, 'deleted'));
  expect(pathsOf(await store.compare(before.id, (await store.take()).id))).toEqual(['.gitignore', 'deleted', 'made']);
});
