import { execFileSync } from 'node:child_process';
import {
  chmodSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  truncateSync,
  utimesSync,
} from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { commitAll, type Files, git, writeFiles } from '#e2e/support/folders.ts';
import { temporaryProject } from '#e2e/support/project.ts';
import { contentHash } from '../platform/content-hash.ts';
import type { FileDelta } from './checkpoints.ts';
import { fileMode } from './modes.ts';
import { openCheckpoints } from './open-checkpoints.ts';

const isWindows = process.platform === 'win32';
const version = (text: string, executable = false) => ({ hash: contentHash(Buffer.from(text)), executable });
const summary = (deltas: FileDelta[]) =>
  deltas.map((delta) => `${delta.after ? (delta.before ? '~' : '+') : '-'}${delta.path}`);

function setUp(files: Files, dataIn?: string) {
  const root = temporaryProject(files);
  const dataFolder = dataIn ? path.join(root, dataIn) : temporaryProject();
  const options = { root, dataFolder, storeFolder: path.join(dataFolder, 'store') };
  const open = () => {
    const checkpoints = openCheckpoints(options);
    onTestFinished(() => checkpoints.dispose());
    return checkpoints;
  };
  return { ...options, open, checkpoints: open(), at: (name: string) => path.join(root, name) };
}

test('the first scan lists every file, and later ones only changes of content', async () => {
  const { root, at, checkpoints } = setUp({ a: 'a', 'src/b': 'b', 'src/c': 'c' });
  expect(summary(await checkpoints.scan(['a']))).toEqual(['+a', '+src/b', '+src/c']);
  expect(await checkpoints.read(version('a').hash)).toBeUndefined();
  writeFiles(root, { a: 'a', 'src/b': 'B' });
  rmSync(at('src/c'));
  expect(await checkpoints.scan()).toEqual([
    { path: 'src/b', before: version('b'), after: version('B'), changedAt: statSync(at('src/b')).ctimeMs },
    { path: 'src/c', before: version('c'), after: null, changedAt: expect.any(Number) },
  ]);
  expect(await checkpoints.scan()).toEqual([]);
});

test('a scan of some paths looks only there, and take finds the rest', async () => {
  const { root, at, checkpoints } = setUp({ a: '', 'gone/deep/b': '', 'src/c': '' });
  await checkpoints.scan();
  writeFiles(root, { a: '1', 'src/c': '1', 'src/d': '1', 'new/deep/e': '1', '../outside': '' });
  rmSync(at('gone'), { recursive: true });
  const paths = ['src/c', 'gone', 'new/', 'new/deep/e', 'never/there', '../outside', '.git/HEAD'];
  expect(summary(await checkpoints.scan(paths))).toEqual(['-gone/deep/b', '+new/deep/e', '~src/c']);
  expect(await checkpoints.scan([])).toEqual([]);
  expect(summary((await checkpoints.take()).changes)).toEqual(['~a', '+src/d']);
  expect(await checkpoints.read(version('1').hash)).toEqual(Buffer.from('1'));
});

test('a rename that only changes case leaves one file', async () => {
  const { at, checkpoints } = setUp({ 'cart.ts': '' });
  await checkpoints.scan();
  renameSync(at('cart.ts'), at('Cart.ts'));
  expect(summary(await checkpoints.scan(['cart.ts', 'Cart.ts']))).toEqual(['+Cart.ts', '-cart.ts']);
});

test('gives back exact bytes after a restart, whatever git would convert', async () => {
  const bytes = Buffer.from([0xff, 0xfe, 0, 13, 10, 0xe0, 10]);
  const { root, checkpoints, open } = setUp({ 'папка/a.txt': bytes, empty: '', '.gitattributes': '* text eol=lf' });
  const before = await checkpoints.take();
  const saved = await checkpoints.save(Buffer.from('ignored, yet kept'));
  await checkpoints.dispose();
  writeFiles(root, { 'папка/a.txt': 'new' });

  const restarted = open();
  const after = await restarted.take();
  expect(summary(after.changes)).toEqual(['+.gitattributes', '+empty', '+папка/a.txt']);
  const mode = fileMode(statSync(path.join(root, 'empty')));
  expect(await restarted.compare(before.id, after.id)).toEqual([
    {
      path: 'папка/a.txt',
      before: { hash: contentHash(bytes), executable: false, mode },
      after: { ...version('new'), mode },
    },
  ]);
  expect(await restarted.read(contentHash(bytes))).toEqual(bytes);
  expect(await restarted.read(version('').hash)).toEqual(Buffer.alloc(0));
  expect(await restarted.read(saved)).toEqual(Buffer.from('ignored, yet kept'));
});

test("a checkpoint's id is the tree that git makes of the same files", async () => {
  const { root, storeFolder, checkpoints } = setUp({ 'a.b': '1', 'a/b': '2', a0: '3', 'я/ё': '4' });
  for (const name of ['a.b', 'a/b', 'a0', 'я/ё']) chmodSync(path.join(root, name), 0o644);
  commitAll(root);
  const { id } = await checkpoints.take();
  expect(id).toBe(git(root, 'rev-parse', 'HEAD^{tree}').trim());
  expect(git(root, '--git-dir', storeFolder, 'cat-file', 'blob', `${id}:a/b`)).toBe('2');
});

test('walks nested repositories as plain folders, and touches no .git', async () => {
  const { root, at, checkpoints } = setUp({ a: '' });
  commitAll(root);
  writeFiles(root, { 'nested/b': '', 'module/c': '', 'module/.git': 'gitdir: ../.git/modules/module' });
  git(at('nested'), 'init');
  const stamps = () =>
    readdirSync(root, { recursive: true, encoding: 'utf8' }).map((name) => [name, statSync(at(name)).ctimeMs]);
  const before = stamps();
  expect(summary((await checkpoints.take()).changes)).toEqual(['+a', '+module/c', '+nested/b']);
  expect(stamps()).toEqual(before);
});

test('never stores the data folder, should it lie in the project', async () => {
  const { checkpoints } = setUp({ a: '', 'share/data/chats.db': '' }, 'share/data');
  const first = await checkpoints.take();
  expect(summary(first.changes)).toEqual(['+a']);
  expect(await checkpoints.take()).toEqual({ id: first.id, changes: [] });
});

test('follows a huge file without storing it', async () => {
  const { at, checkpoints } = setUp({ huge: '' });
  truncateSync(at('huge'), 10 * 1024 * 1024 + 1);
  const [added] = (await checkpoints.take()).changes;
  expect(await checkpoints.read(added!.after!.hash)).toBeUndefined();
  expect(await checkpoints.scan()).toEqual([]);
  utimesSync(at('huge'), 5, 5);
  expect(summary(await checkpoints.scan())).toEqual(['~huge']);
});

test.skipIf(isWindows)('keeps modes, links and odd names, follows no link, and skips pipes', async () => {
  const odd = ['...', 'a\\b', 'git~1', 'line\nbreak', 'run'];
  const { root, at, checkpoints } = setUp({});
  const empty = await checkpoints.take();
  writeFiles(root, { ...Object.fromEntries(odd.map((name) => [name, ''])), '.gitignore': 'x' });
  symlinkSync(temporaryProject({ secret: '' }), at('link'));
  symlinkSync('run', at('alias'));
  execFileSync('mkfifo', [at('pipe')]);
  const before = await checkpoints.take();
  expect((await checkpoints.compare(empty.id, before.id)).map((delta) => delta.path)).toEqual(
    [...odd, '.gitignore', 'link', 'alias'].sort(),
  );
  expect(await checkpoints.scan(['link/secret', 'pipe'])).toEqual([]);
  chmodSync(at('run'), 0o755);
  expect(await checkpoints.compare(before.id, (await checkpoints.take()).id)).toMatchObject([
    { path: 'run', before: version(''), after: { ...version('', true), mode: 0o100755 } },
  ]);
});

test.skipIf(isWindows || process.getuid?.() === 0)('what cannot be read does not look deleted', async () => {
  const { at, checkpoints } = setUp({ 'folder/a': '', file: '' });
  await checkpoints.take();
  for (const name of ['folder', 'file']) chmodSync(at(name), 0);
  const { changes } = await checkpoints.take().finally(() => chmodSync(at('folder'), 0o700));
  expect(summary(changes)).toEqual(['~file']);
});

test('calls are answered in order, and a failure keeps its cause and loses no change', async () => {
  const { root, checkpoints } = setUp({ a: '1' });
  const [{ id }, stored] = await Promise.all([checkpoints.take(), checkpoints.read(version('1').hash)]);
  expect(stored).toEqual(Buffer.from('1'));
  await expect(checkpoints.compare(id, '0'.repeat(40))).rejects.toMatchObject({ failure: { code: 'notFound' } });
  expect(await checkpoints.read('../../HEAD')).toBeUndefined();
  writeFiles(root, { a: '2' });
  renameSync(root, `${root}.away`);
  await expect(checkpoints.scan()).rejects.toMatchObject({
    failure: { code: 'folderMissing', params: { path: root } },
  });
  renameSync(`${root}.away`, root);
  expect(summary(await checkpoints.scan())).toEqual(['~a']);
  await checkpoints.dispose();
  await expect(checkpoints.scan()).rejects.toMatchObject({ failure: { code: 'checkpointFailed' } });
});

test('a store that cannot be written fails take, but not scan', async () => {
  const { dataFolder, checkpoints } = setUp({ a: '' });
  writeFiles(dataFolder, { store: 'a file' });
  await expect(checkpoints.take()).rejects.toMatchObject({ failure: { code: 'checkpointFailed' } });
  expect(summary(await checkpoints.scan())).toEqual(['+a']);
});

test('the worker keeps the process alive while it works, and no longer', () => {
  const { root, dataFolder, storeFolder, at } = setUp({ a: '' });
  const script = `import { writeFileSync } from 'node:fs';
    import { openCheckpoints } from ${JSON.stringify(new URL('open-checkpoints.ts', import.meta.url))};
    const checkpoints = openCheckpoints(${JSON.stringify({ root, dataFolder, storeFolder })});
    await checkpoints.scan();
    writeFileSync('id', (await checkpoints.take()).id);`;
  execFileSync(process.execPath, ['--input-type=module', '-e', script], { cwd: root, timeout: 60_000 });
  expect(readFileSync(at('id'), 'utf8')).toMatch(/^[0-9a-f]{40}$/);
});
