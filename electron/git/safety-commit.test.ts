import { existsSync, readFileSync, rmSync, truncateSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { type Files, git, writeFiles } from '#e2e/support/folders.ts';
import {
  addRemote,
  commitFiles,
  initRepository,
  passwordRemote,
  pushFromElsewhere,
  writeHook,
  writeScript,
} from '#e2e/support/git.ts';
import { temporaryProject } from '#e2e/support/project.ts';
import { commitBeforeAutofix, pushSafetyCommit, type SafetyCommit } from './safety-commit.ts';

const env = process.env as Record<string, string>;
const SIDE = 'greenloop/before-autofix/test-user';

const repository = (files: Files = { a: '1' }) => initRepository(temporaryProject(files));
const filesIn = (root: string, commit: string) =>
  git(root, 'ls-tree', '-rz', '--full-tree', '--name-only', commit).split('\0').filter(Boolean);
const userState = (root: string) => [
  git(root, 'rev-parse', 'HEAD', '--symbolic-full-name', 'HEAD'),
  readFileSync(path.resolve(root, git(root, 'rev-parse', '--git-path', 'index').trim()), 'hex'),
  git(root, 'stash', 'list'),
  git(root, '--no-optional-locks', 'status', '--porcelain'),
];

async function save(root: string, target: SafetyCommit['target'] = 'side', variables = env): Promise<SafetyCommit> {
  const result = await commitBeforeAutofix(root, variables, { target });
  if (result.kind !== 'committed') throw new Error(result.kind);
  return result.commit;
}

test('saves all work to the side branch, runs no hook, and leaves HEAD, index and stash alone', async () => {
  const root = repository({ a: '1', gone: '2', old: '3', folder: '4', '.gitignore': '*.log' });
  writeFiles(root, { a: 'stashed' });
  git(root, 'stash');
  writeFiles(root, { a: 'staged', 'forced.log': '' });
  git(root, 'add', '--force', 'a', 'forced.log');
  git(root, 'mv', 'old', 'new');
  for (const name of ['gone', 'folder']) rmSync(path.join(root, name));
  writeFiles(root, { a: 'on disk', '--all': '', 'folder/файл [1]': '', 'ignored.log': '', 'nested/b': '' });
  git(path.join(root, 'nested'), 'init');
  writeHook(root, 'pre-commit', 'exit 1');
  const before = userState(root);

  const other = repository();
  const hook = { ...env, GIT_DIR: path.join(other, '.git'), GIT_INDEX_FILE: path.join(root, '.git/index') };
  expect(await save(root, 'side', hook)).toMatchObject({ branch: SIDE, target: 'side' });
  expect(filesIn(root, SIDE)).toEqual(['--all', '.gitignore', 'a', 'folder/файл [1]', 'forced.log', 'new']);
  expect(git(root, 'show', `${SIDE}:a`)).toBe('on disk');
  expect(git(root, 'log', '-1', '--format=%s', SIDE)).toContain('[skip ci]');
  expect(userState(root)).toEqual(before);
});

test.each(['side', 'current'] as const)('keeps secrets and huge files out of the %s branch', async (target) => {
  const root = repository({ 'untracked.pem': 'old' });
  git(root, 'rm', '--cached', 'untracked.pem');
  const secrets = {
    '.env.local': 'A=1',
    'config/credentials.json': '{}',
    'notes.txt': Buffer.from(`\uFEFFtoken ghp_${'a1'.repeat(18)}`, 'utf16le'),
    'untracked.pem': 'new',
  };
  writeFiles(root, { ...secrets, '.env.example': 'A=', 'src/secrets.ts': 'export {};', dump: '' });
  truncateSync(path.join(root, 'dump'), 51 * 1024 * 1024);
  const result = await commitBeforeAutofix(root, env, { target });
  expect(result).toMatchObject({ secrets: Object.keys(secrets), tooLarge: ['dump'] });
  expect(filesIn(root, target === 'side' ? SIDE : 'main')).toEqual(['.env.example', 'src/secrets.ts']);
});

test('nothing to commit, no repository and no git are results', async () => {
  const root = repository();
  const side = { target: 'side' } as const;
  writeFiles(root, { '.env': 'A=1' });
  expect(await commitBeforeAutofix(root, env, side)).toMatchObject({ kind: 'nothingToCommit', secrets: ['.env'] });
  expect(await commitBeforeAutofix(temporaryProject(), env, side)).toEqual({ kind: 'noRepository' });
  expect(await commitBeforeAutofix(root, { ...env, PATH: root }, side)).toEqual({ kind: 'noRepository' });
});

test('works before the first commit, for someone whom git does not know', async () => {
  const root = temporaryProject({ a: '1' });
  git(root, 'init');
  git(root, 'config', 'user.useConfigOnly', 'true');
  const commit = await save(root, 'side', { ...env, USER: 'Иван П.' });
  expect(filesIn(root, 'greenloop/before-autofix/иван-п')).toEqual(['a']);
  expect(git(root, 'status', '--porcelain')).toBe('?? a\n');
  expect(await pushSafetyCommit(root, env, commit)).toEqual({ kind: 'noRemote' });
});

test.each(['side', 'current'] as const)('takes only the subfolder of a linked worktree (%s)', async (target) => {
  const linked = path.join(temporaryProject(), 'linked');
  git(repository({ 'app/a': '1', outside: '1' }), 'worktree', 'add', linked);
  writeFiles(linked, { 'app/a': '2', outside: '2' });
  git(linked, 'add', 'outside');
  const { hash } = await save(path.join(linked, 'app'), target);
  expect(git(linked, 'diff', '--name-only', 'main', hash)).toBe('app/a\n');
  expect(git(linked, 'status', '--porcelain')).toBe(`${target === 'side' ? ' M app/a\n' : ''}M  outside\n`);
});

test('uses the side branch when HEAD is detached or a merge is under way', async () => {
  const root = repository();
  git(root, 'switch', '--detach');
  writeFiles(root, { a: 'detached' });
  expect(await save(root, 'current')).toMatchObject({ target: 'side' });
  commitFiles(root, {});
  const theirs = git(root, 'rev-parse', 'HEAD').trim();
  git(root, 'switch', 'main');
  commitFiles(root, { a: 'main' });
  expect(() => git(root, 'merge', theirs)).toThrow('Command failed');
  const before = userState(root);
  expect(await save(root, 'current')).toMatchObject({ target: 'side' });
  expect(userState(root)).toEqual(before);
});

test('moves no branch that is checked out, nor the current one while the index is locked', async () => {
  const root = repository();
  git(root, 'switch', '--create', SIDE);
  writeFiles(root, { a: '2', '.git/index.lock': '' });
  const before = userState(root);
  await expect(save(root)).rejects.toMatchObject({ failure: { code: 'gitSideBranchInUse' } });
  await expect(save(root, 'current')).rejects.toMatchObject({ failure: { code: 'gitLocked' } });
  expect(userState(root)).toEqual(before);
});

test("pushes forward only, and keeps earlier saves and another clone's", async () => {
  const root = repository();
  const remote = addRemote(root);
  const theirs = pushFromElsewhere(remote, { b: '1' }, SIDE);
  const saved = [theirs];
  for (const a of ['2', '3']) {
    writeFiles(root, { a });
    const commit = await save(root);
    expect(await save(root)).toEqual(commit);
    expect(await pushSafetyCommit(root, env, commit)).toEqual({ kind: 'pushed', remote: 'origin' });
    saved.push(commit.hash);
  }
  expect(git(remote, 'rev-list', SIDE).split('\n')).toEqual(expect.arrayContaining(saved));
  expect(git(remote, 'show', `${SIDE}:a`)).toBe('3');
});

test('reports a rejected push of the current branch', async () => {
  const root = repository();
  const remote = addRemote(root);
  const theirs = pushFromElsewhere(remote, { b: '1' });
  writeFiles(root, { a: '2' });
  const result = await pushSafetyCommit(root, env, await save(root, 'current'));
  expect(result).toMatchObject({ kind: 'failed', failure: { code: 'gitPushBehind' } });
  expect(git(remote, 'rev-parse', 'main').trim()).toBe(theirs);
});

test('asks nobody for a password', async () => {
  await using remote = await passwordRemote();
  const root = repository();
  git(root, 'remote', 'add', 'origin', remote.url);
  writeFiles(root, { a: '2' });
  const askPass = writeScript(path.join(root, '.git/ask'), 'echo typed');
  const result = await pushSafetyCommit(root, { ...env, GIT_ASKPASS: askPass, SSH_ASKPASS: askPass }, await save(root));
  expect(result).toMatchObject({ kind: 'failed', failure: { code: 'gitNeedsCredentials' } });
  expect(remote.logins).toEqual([]);
});

test('a stop ends a push that hangs', async () => {
  const root = repository();
  addRemote(root);
  writeFiles(root, { a: '2' });
  writeHook(root, 'pre-push', 'touch .git/started; sleep 600');
  const stop = new AbortController();
  const pushing = pushSafetyCommit(root, env, await save(root), stop.signal);
  await expect.poll(() => existsSync(path.join(root, '.git/started'))).toBe(true);
  stop.abort(new Error('stopped'));
  await expect(pushing).rejects.toThrow('stopped');
});
