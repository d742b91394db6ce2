import { readFileSync, rmSync, utimesSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { commitAll, type Files, git, writeFiles } from '#e2e/support/folders.ts';
import { temporaryProject } from '#e2e/support/project.ts';
import { runGit } from './run-git.ts';
import { readGitStatus } from './status.ts';

const env = process.env as Record<string, string>;
const CLEAN = { branch: 'main', ahead: 0, behind: 0, files: [], changedCount: 0 };

function repository(files: Files): string {
  const root = temporaryProject(files);
  commitAll(root);
  return root;
}

function commit(root: string, files: Files): void {
  writeFiles(root, files);
  git(root, 'commit', '--all', '--message', 'Change');
}

/** `main` and `other` have each changed the same line. */
function diverged(): string {
  const root = repository({ a: 'base\n' });
  git(root, 'switch', '--create', 'other');
  commit(root, { a: 'other\n' });
  git(root, 'switch', 'main');
  commit(root, { a: 'main\n' });
  return root;
}

test('is null outside a working tree, and with no git', async () => {
  const root = repository({ a: '' });
  expect(await readGitStatus(temporaryProject(), env)).toBeNull();
  expect(await readGitStatus(path.join(root, '.git'), env)).toBeNull();
  expect(await readGitStatus(root, { ...env, PATH: temporaryProject() })).toBeNull();
});

test('names the branch before the first commit', async () => {
  const root = temporaryProject({ a: '' });
  git(root, 'init');
  expect(await readGitStatus(root, env)).toEqual({
    ...CLEAN,
    files: [{ path: 'a', status: 'untracked' }],
    changedCount: 1,
  });
});

test('lists each kind of change under the project, from its root', async () => {
  const top = repository({ 'the app/изменён  b': '1', 'the app/deleted': '2', 'the app/1 old': '3', outside: '4' });
  const root = path.join(top, 'the app');
  writeFiles(root, { 'изменён  b': 'new', added: '5', 'new/deep/file': '6', '../outside': 'new' });
  rmSync(path.join(root, 'deleted'));
  git(root, 'add', 'added');
  git(root, 'mv', '1 old', 'new name');
  expect((await readGitStatus(root, env))?.files).toEqual([
    { path: 'added', status: 'added' },
    { path: 'deleted', status: 'deleted' },
    { path: 'new name', status: 'renamed' },
    { path: 'изменён  b', status: 'modified' },
    { path: 'new/deep/file', status: 'untracked' },
  ]);
});

test('lists 200 files and counts them all', async () => {
  const root = repository({ a: '' });
  writeFiles(root, Object.fromEntries(Array.from({ length: 230 }, (_, index) => [`new/${index}`, ''])));
  const status = await readGitStatus(root, env);
  expect([status?.files.length, status?.changedCount]).toEqual([200, 230]);
});

test('counts commits ahead and behind, and has no branch when HEAD is detached', async () => {
  const root = diverged();
  commit(root, { a: 'more\n' });
  git(root, 'branch', '--set-upstream-to', 'other');
  expect(await readGitStatus(root, env)).toStrictEqual({ ...CLEAN, ahead: 2, behind: 1 });
  git(root, 'switch', '--detach');
  expect(await readGitStatus(root, env)).toStrictEqual({ ahead: 0, behind: 0, files: [], changedCount: 0 });
});

test.each(['merge', 'rebase', 'cherry-pick'])('sees a %s in the worktree where it happens', async (operation) => {
  const root = diverged();
  const linked = path.join(temporaryProject(), 'linked');
  git(root, 'worktree', 'add', linked);
  expect(() => git(linked, operation, 'other')).toThrow('Command failed');
  expect(await readGitStatus(linked, env)).toMatchObject({ operation, files: [{ path: 'a', status: 'conflicted' }] });
  expect(await readGitStatus(root, env)).toStrictEqual(CLEAN);
});

test('sees a bisect', async () => {
  const root = repository({ a: '' });
  git(root, 'bisect', 'start');
  expect(await readGitStatus(root, env)).toMatchObject({ operation: 'bisect' });
});

test("never writes the index, and is not led astray by a hook's variables", async () => {
  const [root, other] = [repository({ a: '' }), diverged()];
  const index = readFileSync(path.join(root, '.git/index'));
  utimesSync(path.join(root, 'a'), 1, 1);
  const hook = { ...env, GIT_DIR: path.join(other, '.git'), GIT_INDEX_FILE: path.join(other, '.git/index') };
  expect(await readGitStatus(root, hook)).toEqual(CLEAN);
  expect(readFileSync(path.join(root, '.git/index')).equals(index)).toBe(true);
});

test('a broken repository rejects, and does not look clean', async () => {
  const root = repository({ a: '' });
  writeFiles(root, { '.git/index': 'torn' });
  await expect(readGitStatus(root, env)).rejects.toMatchObject({
    exitCode: 128,
    message: expect.stringMatching(/index/),
  });
});

test('runGit answers with an exit code only if the caller accepts it', async () => {
  const options = { cwd: repository({ a: '' }), env };
  const args = ['config', '--get', 'no.such'];
  expect(await runGit(args, { ...options, accept: [0, 1] })).toEqual({ exitCode: 1, stdout: '' });
  await expect(runGit(args, options)).rejects.toMatchObject({ exitCode: 1 });
});
