import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { git, writeFiles } from '#e2e/support/folders.ts';
import {
  addRemote,
  commitFiles,
  initRepository,
  passwordRemote,
  pushFromElsewhere,
  writeHook,
  writeScript,
} from '#e2e/support/git.ts';
import { listed, openRepositoryApp, refusal } from '#e2e/support/git-app.ts';
import { temporaryProject } from '#e2e/support/project.ts';
import { TestApp } from '#e2e/support/test-app.ts';

const subjects = async (app: TestApp) => (await app.call('git.history', {})).commits.map(({ subject }) => subject);

async function commit(app: TestApp, message = 'Change'): Promise<string> {
  await app.call('git.stage', {});
  return (await app.call('git.commit', { message })).hash;
}

test('everything works before the first commit', async () => {
  const app = await TestApp.open({
    files: { a: '1', b: '2' },
    prepare: (root) => initRepository(root, { commit: false }),
  });
  expect([await subjects(app), await app.call('git.branches', {})]).toEqual([[], []]);
  expect(await refusal(app.call('git.push', {}))).toBe('gitNoCommits');
  expect(await refusal(app.call('git.commit', { message: 'Empty' }))).toBe('gitNothingStaged');
  await app.call('git.createBranch', { name: 'trunk' });
  await app.call('git.stage', {});
  await app.call('git.unstage', { paths: ['b'] });
  const { hash } = await app.call('git.commit', { message: '--amend\n\n#12 и $(тело)' });
  expect(await app.call('git.commitDetails', { hash })).toMatchObject({
    commit: { subject: '--amend', author: 'Test User', refs: ['trunk'] },
    body: '#12 и $(тело)',
    files: [{ path: 'a', status: 'added' }],
  });
  expect(await refusal(app.call('git.push', {}))).toBe('gitNoRemote');
});

test("a commit runs the user's hooks and signing, shows why it was refused, and can be stopped", async () => {
  const app = await openRepositoryApp();
  app.save({ 'b.js': '' });
  writeHook(app.root, 'pre-commit', `printf '\\033[31mlint\\033[0m '; git ls-files '*.js'; exit 1`);
  await expect(commit(app)).rejects.toMatchObject({
    failure: { code: 'gitCommitRefused', params: { detail: 'lint b.js' } },
  });

  writeHook(app.root, 'pre-commit', 'touch .git/started; sleep 600');
  const hanging = refusal(commit(app));
  await expect.poll(() => existsSync(path.join(app.root, '.git/started'))).toBe(true);
  expect([app.view.git?.running, await refusal(app.call('git.push', {}))]).toEqual(['commit', 'gitBusy']);
  await app.call('git.stop', { what: 'running' });
  expect(await hanging).toBe('gitStopped');

  writeHook(app.root, 'pre-commit', 'exit 0');
  const signer = path.join(app.root, '.git/sign');
  git(app.root, 'config', 'commit.gpgSign', 'true');
  git(app.root, 'config', 'gpg.program', writeScript(signer, 'exit 1'));
  expect(await refusal(commit(app))).toBe('gitSigningFailed');
  expect(await subjects(app)).toEqual(['Start']);
  writeScript(signer, `cat >/dev/null; printf '\\n[GNUPG:] SIG_CREATED \\n' >&2; echo signature`);
  expect(git(app.root, 'cat-file', 'commit', await commit(app))).toContain('gpgsig signature');
});

test('in a subfolder of a linked worktree, what lies outside is committed only on request', async () => {
  const main = initRepository(temporaryProject({ 'мой проект/a': '1\n', outside: '1' }));
  commitFiles(main, { outside: '2' }, 'Elsewhere');
  const app = await TestApp.open({
    files: {},
    // The data folder must not lie in the worktree.
    env: { GREENLOOP_HOME: temporaryProject() },
    prepare(root) {
      const linked = path.join(temporaryProject(), 'linked');
      git(main, 'worktree', 'add', linked);
      const top = path.dirname(root);
      writeFiles(top, { '.git': `gitdir: ${git(linked, 'rev-parse', '--absolute-git-dir')}` });
      git(main, 'worktree', 'repair', top);
      writeFiles(top, { outside: '3', 'мой проект/a': '2\n' });
      git(top, 'add', 'outside');
    },
  });
  expect([await listed(app, 'staged'), await listed(app, 'unstaged')]).toEqual([[], ['modified a']]);
  await expect(commit(app)).rejects.toMatchObject({
    failure: { code: 'gitStagedOutside', params: { paths: 'outside' } },
  });
  const { hash } = await app.call('git.commit', { message: 'Both', withOutside: true });
  expect(await subjects(app)).toEqual(['Both', 'Start']);
  expect((await app.call('git.commitDetails', { hash })).files).toEqual([{ path: 'a', status: 'modified' }]);
  expect(await app.call('git.commitDiff', { hash, path: 'a' })).toEqual({ text: { before: '1\n', after: '2\n' } });
  expect(await refusal(app.call('git.switch', { name: 'main' }))).toBe('gitFailed');
});

test('branch names stay names, and a switch loses neither changes nor commits', async () => {
  const app = await openRepositoryApp({
    files: { a: '1', '.gitignore': '.env' },
    prepare(root) {
      git(root, 'switch', '--detach');
      writeFiles(root, { '.env': 'theirs' });
      git(root, 'add', '--force', '.env');
      commitFiles(root, { a: '2' });
    },
  });
  for (const method of ['git.push', 'git.pull'] as const)
    expect(await refusal(app.call(method, {}))).toBe('gitDetached');
  expect(await refusal(app.call('git.switch', { name: 'main' }))).toBe('gitCommitsOnNoBranch');
  for (const name of ['--orphan', '-', '@{-1}', 'HEAD', 'a b', 'a..b']) {
    expect(await refusal(app.call('git.createBranch', { name }))).toBe('gitBadBranchName');
  }
  expect(await refusal(app.call('git.createBranch', { name: 'main' }))).toBe('gitBranchExists');
  expect(await refusal(app.call('git.switch', { name: 'main~0' }))).toBe('notFound');
  git(app.root, 'update-ref', 'refs/heads/--force', 'HEAD');
  await app.call('git.switch', { name: 'main' });

  for (const [name, mine] of [
    ['.env', 'mine'],
    ['a', 'mine'],
  ] as const) {
    app.save({ [name]: mine });
    expect(await refusal(app.call('git.switch', { name: '--force' }))).toBe('gitLocalChanges');
    expect(app.read(name)).toBe(mine);
  }
  await app.call('git.createBranch', { name: 'цены/$(x)' });
  await expect.poll(() => app.view.git).toMatchObject({ branch: 'цены/$(x)', changedCount: 1 });
});

test('a push sets the upstream, never lands on another branch, and says why it was rejected', async () => {
  const app = await openRepositoryApp();
  const remote = addRemote(app.root);
  const theirs = pushFromElsewhere(remote, { b: '1' });
  pushFromElsewhere(remote, { c: '1' }, 'theirs');
  commitFiles(app.root, { a: '2\n' });
  expect(await refusal(app.call('git.push', {}))).toBe('gitPushBehind');
  expect(git(remote, 'rev-parse', 'main').trim()).toBe(theirs);
  await app.call('git.fetch', {});
  await expect.poll(() => app.view.git).toMatchObject({ ahead: 1, behind: 1 });
  await app.call('git.pull', {});
  await app.call('git.push', {});
  expect(git(remote, 'show', 'main:a', 'main:b')).toBe('2\n1');

  await app.call('git.switch', { name: 'origin/theirs', isRemote: true });
  expect((await app.call('git.branches', {})).map(({ name }) => name).sort()).toEqual(['main', 'theirs']);
  await app.call('git.createBranch', { name: '+mine' });
  expect(await refusal(app.call('git.pull', {}))).toBe('gitNoUpstream');
  git(app.root, 'branch', '--set-upstream-to', 'origin/theirs');
  commitFiles(app.root, { d: '1' });
  await app.call('git.push', {});
  expect((await app.call('git.changes', {})).upstream).toBe('origin/+mine');
  expect(git(remote, 'rev-list', '--count', 'theirs..refs/heads/+mine')).toBe('1\n');

  writeScript(path.join(remote, 'hooks/pre-receive'), 'echo protected branch; exit 1');
  commitFiles(app.root, { d: '2' });
  await expect(app.call('git.push', {})).rejects.toThrow(/declined the push.*protected branch/s);
});

test('a remote that wants a password gets that of the credential helper, and else is reported', async () => {
  await using remote = await passwordRemote();
  const app = await openRepositoryApp({ prepare: (root) => git(root, 'remote', 'add', 'origin', remote.url) });
  expect(await refusal(app.call('git.push', {}))).toBe('gitNeedsCredentials');
  git(app.root, 'config', 'credential.helper', '!f() { echo username=ann; echo password=stale; }; f');
  expect(await refusal(app.call('git.fetch', {}))).toBe('gitNeedsCredentials');
  expect(remote.logins).toContain('ann:stale');
});

test("an SSH remote is reached by the user's own command, and a refused key is reported", async () => {
  const app = await openRepositoryApp();
  const remote = addRemote(app.root);
  const ssh = path.join(app.root, '.git/ssh');
  git(app.root, 'remote', 'set-url', 'origin', 'stand-in:shop.git');
  git(app.root, 'config', 'core.sshCommand', '.git/ssh');
  commitFiles(app.root, { a: '2\n' });
  writeScript(ssh, 'echo "git@stand-in: Permission denied (publickey)." >&2; exit 255');
  expect(await refusal(app.call('git.push', {}))).toBe('gitNeedsCredentials');
  writeScript(ssh, 'exec git receive-pack ../remote.git');
  await app.call('git.push', {});
  expect(git(remote, 'show', 'main:a')).toBe('2\n');
});

test.each(['merge', 'rebase'])('a pull that stops at a conflict is aborted, or resolved: %s', async (operation) => {
  const app = await openRepositoryApp();
  pushFromElsewhere(addRemote(app.root), { a: 'theirs\n' });
  if (operation === 'rebase') git(app.root, 'config', 'pull.rebase', 'true');
  commitFiles(app.root, { a: 'mine\n' });
  expect(await refusal(app.call('git.pull', {}))).toBe('gitConflicts');
  await app.call('git.abort', {});
  expect(app.read('a')).toBe('mine\n');

  expect(await refusal(app.call('git.pull', {}))).toBe('gitConflicts');
  await expect.poll(() => app.view.git?.operation).toBe(operation);
  expect(await refusal(app.call('git.switch', { name: 'main' }))).toBe('gitUnderWay');
  expect(await refusal(app.call('git.commit', { message: 'Early' }))).toBe('gitUnresolved');
  expect(await refusal(app.call('git.discard', {}))).toBe('gitCannotDiscard');
  expect(await refusal(app.call('git.stage', {}))).toBe('gitConflictMarkers');
  app.save({ a: 'both\n' });
  await app.call('git.stage', {});
  await app.call('git.continue', {});
  await expect.poll(() => app.view.git?.operation).toBeUndefined();
  expect([git(app.root, 'show', 'main:a'), app.view.git?.behind]).toEqual(['both\n', 0]);
});

test('history comes in pages that a new commit does not shift', async () => {
  const app = await openRepositoryApp();
  const commits = Array.from({ length: 60 }, (_, number) => {
    const from = number === 0 ? 'from refs/heads/main^0\n' : '';
    return `commit refs/heads/main\ncommitter t <t@example.invalid> 1 +0000\ndata <<END\n${number}\nEND\n${from}`;
  });
  execFileSync('git', ['fast-import', '--quiet'], { cwd: app.root, input: commits.join('') });
  const first = await app.call('git.history', {});
  git(app.root, 'mv', 'a', 'b');
  const hash = await commit(app);
  const second = await app.call('git.history', { from: first.commits[0]?.hash, skip: first.commits.length });
  expect([first.more, second.more]).toEqual([true, false]);
  const expected = ['Start', ...commits.keys()].map(String).reverse();
  expect([...first.commits, ...second.commits].map(({ subject }) => subject)).toEqual(expected);
  expect((await app.call('git.commitDetails', { hash })).files).toEqual([
    { path: 'b', oldPath: 'a', status: 'renamed' },
  ]);
  expect(await refusal(app.call('git.commitDetails', { hash: '0'.repeat(40) }))).toBe('notFound');
});
