import { closeSync, mkdirSync, openSync, readFileSync, renameSync, rmSync, writeFileSync, writeSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { commitAll, git, writeFiles } from '#e2e/support/folders.ts';
import { temporaryProject } from '#e2e/support/project.ts';
import { watchRecursively } from './recursive-watch.ts';
import { watchFolder } from './watcher.ts';

async function watch(root: string) {
  const seen: string[] = [];
  const watcher = await watchFolder(root, (paths) => seen.push(...(paths === 'everything' ? ['*'] : paths)));
  onTestFinished(() => watcher.dispose());
  let barriers = 0;
  return {
    seen,
    watcher,
    at: (name: string) => path.join(root, name),
    /** To poll: those of `paths` that are not reported yet. Once there are none, a new list starts. */
    unseen:
      (...paths: string[]) =>
      () => {
        const unseen = paths.filter((name) => !seen.includes(name));
        if (unseen.length === 0) seen.length = 0;
        return unseen;
      },
    /** All that was reported before a later write was. */
    soFar: async () => {
      const name = `barrier-${barriers++}`;
      writeFiles(root, { [name]: '' });
      await expect.poll(() => seen).toContain(name);
      return seen.splice(0).join('\n');
    },
  };
}

test('sees new, changed, moved, atomically saved and deleted files', async () => {
  const root = temporaryProject({ 'src/a.ts': '', 'src/b.ts': '', 'src/c.ts': '', 'src/d.ts': '' });
  const { unseen, at } = await watch(root);
  writeFiles(root, { 'src/новый файл.ts': '', 'src/a.ts': 'changed', 'src/b.tmp': 'saved' });
  renameSync(at('src/b.tmp'), at('src/b.ts'));
  renameSync(at('src/c.ts'), at('moved.ts'));
  rmSync(at('src/d.ts'));
  await expect
    .poll(unseen('src/новый файл.ts', 'src/a.ts', 'src/b.ts', 'src/c.ts', 'moved.ts', 'src/d.ts'))
    .toEqual([]);
  writeFiles(root, { 'src/b.ts': 'again' });
  await expect.poll(unseen('src/b.ts')).toEqual([]);
});

test('sees deep edits in a tree that was made, moved in, renamed or replaced', async () => {
  const root = temporaryProject();
  const outside = temporaryProject({ 'tree/a/b/file': '' });
  const { unseen, at } = await watch(root);
  const expectEditSeen = async (file: string) => {
    writeFiles(root, { [file]: 'edited' });
    await expect.poll(unseen(file)).toEqual([]);
  };
  mkdirSync(at('made/a/b'), { recursive: true });
  await expect.poll(unseen('made')).toEqual([]);
  await expectEditSeen('made/a/b/file');
  renameSync(path.join(outside, 'tree'), at('tree'));
  await expect.poll(unseen('tree')).toEqual([]);
  await expectEditSeen('tree/a/b/file');
  renameSync(at('tree'), at('renamed'));
  await expect.poll(unseen('tree', 'renamed')).toEqual([]);
  await expectEditSeen('renamed/a/b/file');
  rmSync(at('made'), { recursive: true });
  await expect.poll(unseen('made')).toEqual([]);
  mkdirSync(at('made/a/b'), { recursive: true });
  await expect.poll(unseen('made')).toEqual([]);
  await expectEditSeen('made/a/b/file');
});

test('stays out of dependencies and nested repositories, old or new', async () => {
  const files = { 'node_modules/a/hidden': '1', '.venv/lib/hidden': '1', 'lib/.git/hidden': '1' };
  const root = temporaryProject(files);
  const { soFar } = await watch(root);
  mkdirSync(path.join(root, 'lib/node_modules/a'), { recursive: true });
  await soFar();
  writeFiles(root, { ...files, 'lib/node_modules/a/hidden': '' });
  expect(await soFar()).not.toContain('hidden');
});

test("reports the repository's state, but not its objects or locks", async () => {
  const root = temporaryProject({ a: '' });
  commitAll(root);
  const { soFar } = await watch(root);
  writeFiles(root, { a: 'changed' });
  git(root, 'switch', '--create', 'topic');
  git(root, 'commit', '--all', '--message', 'Change');
  mkdirSync(path.join(root, '.git/rebase-merge'));
  let reported = '';
  await expect
    .poll(async () => (reported += `\n${await soFar()}`).split('\n'))
    .toEqual(expect.arrayContaining(['.git/HEAD', '.git/index', '.git/refs/heads/topic', '.git/rebase-merge']));
  expect(reported).not.toMatch(/objects|\.lock/);
});

test('reports the state of a repository that lies outside the project', async () => {
  const top = temporaryProject({ 'package/a': '' });
  commitAll(top);
  const linked = path.join(temporaryProject(), 'linked');
  git(top, 'worktree', 'add', linked);
  const [subfolder, worktree] = [await watch(path.join(top, 'package')), await watch(linked)];
  git(top, 'switch', '--create', 'one');
  await expect.poll(subfolder.unseen('.git/HEAD', '.git/refs/heads/one')).toEqual([]);
  await expect.poll(worktree.unseen('.git/refs/heads/one')).toEqual([]);
  git(linked, 'switch', '--create', 'two');
  await expect.poll(worktree.unseen('.git/HEAD', '.git/refs/heads/two')).toEqual([]);
});

test('is silent once disposed, and another watcher of the folder goes on', async () => {
  const root = temporaryProject();
  const [first, second] = [await watch(root), await watch(root)];
  await first.watcher.dispose();
  await second.soFar();
  expect(first.seen).not.toContain('barrier-0');
});

test('refuses a missing folder', async () => {
  const root = path.join(temporaryProject(), 'gone');
  await expect(watchFolder(root, () => {})).rejects.toMatchObject({ failure: { code: 'folderMissing' } });
});

describe.skipIf(process.platform !== 'linux')('with inotify', () => {
  test('a flood that overflows the queue is reported as everything, and a folder lost in it is watched', async () => {
    const root = temporaryProject({ a: '', b: '' });
    const { unseen, at } = await watch(root);
    const queueSize = Number(readFileSync('/proc/sys/fs/inotify/max_queued_events', 'utf8'));
    // Two files in turn, since the kernel merges equal events.
    const files = [openSync(at('a'), 'w'), openSync(at('b'), 'w')];
    for (let count = 0; count < queueSize; count++) for (const file of files) writeSync(file, 'x');
    files.forEach(closeSync);
    mkdirSync(at('lost'));
    await expect.poll(unseen('*')).toEqual([]);
    writeFileSync(at('lost/file'), '');
    await expect.poll(unseen('lost/file')).toEqual([]);
  });

  test('leaves a cache folder alone for as long as it is tagged', async () => {
    const root = temporaryProject({ 'target/debug/a': '' });
    const { unseen, soFar, at } = await watch(root);
    writeFiles(root, { 'target/CACHEDIR.TAG': '' });
    await expect.poll(unseen('target')).toEqual([]);
    writeFiles(root, { 'target/debug/a': '1', 'target/b': '1' });
    expect(await soFar()).not.toContain('target/');
    rmSync(at('target/CACHEDIR.TAG'));
    await expect.poll(unseen('target')).toEqual([]);
    writeFiles(root, { 'target/debug/a': '2' });
    await expect.poll(unseen('target/debug/a')).toEqual([]);
  });

  test('tells a project that is replaced whole from a file of the same name', async () => {
    const root = temporaryProject();
    const { unseen } = await watch(root);
    writeFiles(root, { [path.basename(root)]: '' });
    await expect.poll(unseen(path.basename(root))).toEqual([]);
    renameSync(root, `${root}.old`);
    writeFiles(root, { 'src/a': '' });
    await expect.poll(unseen('*')).toEqual([]);
    writeFiles(root, { 'src/a': '1' });
    await expect.poll(unseen('src/a')).toEqual([]);
  });
});

test('the watch of macOS and Windows reports relative paths, and none from skipped folders', async () => {
  const files = { 'node_modules/a/hidden': '1', 'skipped/deep/hidden': '1', 'src/a': '1' };
  const folder = temporaryProject(files);
  const seen: string[] = [];
  const watcher = await watchRecursively({
    folder,
    skips: (name) => name === 'skipped',
    onChange: (name) => seen.push(name),
  });
  onTestFinished(() => watcher.dispose());
  writeFiles(folder, { 'node_modules/.package-lock.json': '', ...files });
  await expect.poll(() => seen).toEqual(expect.arrayContaining(['node_modules/.package-lock.json', 'src/a']));
  expect(seen.join()).not.toContain('hidden');
});
