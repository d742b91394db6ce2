import { chmodSync, existsSync, readFileSync, rmSync, statSync, symlinkSync, utimesSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startScriptedModel } from '#e2e/model/scripted-model.ts';
import { checkedProject } from '#e2e/support/bug-checker.ts';
import { git, writeFiles } from '#e2e/support/folders.ts';
import { commitFiles, initRepository, writeHook, writeScript } from '#e2e/support/git.ts';
import { listed, openRepositoryApp, refusal } from '#e2e/support/git-app.ts';
import { temporaryProject } from '#e2e/support/project.ts';
import { done, write } from '#e2e/support/replies.ts';
import { TestApp } from '#e2e/support/test-app.ts';

const onWindows = process.platform === 'win32';

test('names that look like options or patterns stay names', async () => {
  const odd = ['--all', '[ab]', 'я ü', ...(onWindows ? [] : ['*', ':(glob)**', ':!a', 'two\nlines', '"a"'])];
  const files = (content: string) => Object.fromEntries([...odd, 'a'].map((name) => [name, content]));
  const app = await openRepositoryApp({ files: files('1\n'), env: { GIT_LITERAL_PATHSPECS: '1' } });
  app.save(files('2\n'));
  await app.call('git.stage', { paths: [...odd, '../outside', '.'] });
  expect(await listed(app, 'unstaged')).toEqual(['modified a']);
  await app.call('git.stage', {});
  await app.call('git.unstage', { paths: odd });
  expect(await listed(app, 'staged')).toEqual(['modified a']);
  for (const name of odd) {
    expect((await app.call('git.diff', { path: name, area: 'unstaged' }))?.text).toEqual({
      before: '1\n',
      after: '2\n',
    });
  }
  await app.call('git.discard', { paths: odd });
  expect([...odd, 'a'].map((name) => app.read(name))).toEqual([...odd.map(() => '1\n'), '2\n']);
});

test('a discard keeps what is staged, and is undone exactly, also after a restart', async () => {
  const app = await openRepositoryApp({
    files: { a: '1\n', 'deep/gone': '2\n', old: 'moved\n', '.gitattributes': 'a text eol=crlf' },
  });
  app.save({ a: 'staged\n' });
  git(app.root, 'mv', 'old', 'new');
  await app.call('git.stage', {});
  app.save({ a: 'mixed\r\nends\n', 'fresh/file': Buffer.from([0, 255]), intended: '3' });
  git(app.root, 'add', '--intent-to-add', 'intended');
  rmSync(path.join(app.root, 'deep'), { recursive: true });

  const made = await app.call('git.discard', {});
  expect([app.read('a'), app.read('deep/gone')]).toEqual(['staged\r\n', '2\n']);
  expect(await listed(app, 'unstaged')).toEqual([]);
  expect(await listed(app, 'staged')).toEqual(['modified a', 'renamed new']);
  await app.restart();
  expect((await app.call('git.changes', {})).lastDiscard).toEqual(made);
  await app.call('git.undoDiscard', made!);
  expect([app.read('a'), app.read('intended')]).toEqual(['mixed\r\nends\n', '3']);
  expect([...readFileSync(path.join(app.root, 'fresh/file'))]).toEqual([0, 255]);
  expect(existsSync(path.join(app.root, 'deep/gone'))).toBe(false);
  expect(await refusal(app.call('git.undoDiscard', made!))).toBe('gitDiscardGone');
  await app.call('git.unstage', { paths: ['new'] });
  expect(await listed(app, 'staged')).toEqual(['modified a']);
});

test('undoing a discard never overwrites a later save, and its text can still be read', async () => {
  const app = await openRepositoryApp();
  app.save({ a: 'discarded\n' });
  const { changeSet } = (await app.call('git.discard', {}))!;
  app.save({ a: 'later\n' });
  expect(await refusal(app.call('git.undoDiscard', { changeSet }))).toBe('gitUndoConflicts');
  expect(app.read('a')).toBe('later\n');
  expect(await app.call('changes.diff', { changeSets: [changeSet] })).toMatchObject([
    { text: { before: 'discarded\n' } },
  ]);
});

test.skipIf(onWindows)('a discard restores a mode, and never writes through a link', async () => {
  const app = await openRepositoryApp({ files: { a: '1\n', 'dir/b': '1\n', '../outside/b': 'outside' } });
  chmodSync(path.join(app.root, 'a'), 0o755);
  rmSync(path.join(app.root, 'dir'), { recursive: true });
  symlinkSync('../outside', path.join(app.root, 'dir'));
  expect(await app.call('git.diff', { path: 'a', area: 'unstaged' })).toMatchObject({ unseen: 'mode' });
  expect((await app.call('git.diff', { path: 'dir', area: 'unstaged' }))?.text?.after).toBe('../outside');
  for (const name of ['dir', 'dir/b']) {
    expect(await refusal(app.call('git.discard', { paths: ['a', name] }))).toBe('gitCannotDiscard');
  }
  expect(app.read('../outside/b')).toBe('outside');
  await app.call('git.discard', { paths: ['a'] });
  expect(statSync(path.join(app.root, 'a')).mode & 0o111).toBe(0);
});

test("a submodule is staged by its commit, and neither it nor a nested repository's files are touched", async () => {
  const library = initRepository(temporaryProject({ lib: '1' }));
  const app = await openRepositoryApp({
    prepare(root) {
      git(root, '-c', 'protocol.file.allow=always', 'submodule', 'add', library, 'sub');
      commitFiles(root, {});
      commitFiles(path.join(root, 'sub'), { lib: '2' });
      writeFiles(root, { 'nested/x': '' });
      git(path.join(root, 'nested'), 'init');
    },
  });
  const head = git(path.join(app.root, 'sub'), 'rev-parse', 'HEAD');
  expect((await app.call('git.diff', { path: 'sub', area: 'unstaged' }))?.text?.after).toBe(
    `Subproject commit ${head}`,
  );
  for (const name of ['sub', 'nested']) {
    expect(await refusal(app.call('git.discard', { paths: [name] }))).toBe('gitCannotDiscard');
  }
  await app.call('git.stage', {});
  expect([await listed(app, 'staged'), await listed(app, 'unstaged')]).toEqual([
    ['modified sub'],
    ['untracked nested'],
  ]);
});

test("reading never writes the index, and a hook's variables lead nowhere", async () => {
  const other = initRepository(temporaryProject({ b: '' }));
  const env = { GIT_DIR: path.join(other, '.git'), GIT_INDEX_FILE: path.join(other, '.git/index') };
  const app = await openRepositoryApp({ files: { a: '1\n', touched: '' }, env });
  const indexes = () => [app.root, other].map((root) => readFileSync(path.join(root, '.git/index'), 'hex'));
  const before = indexes();
  app.save({ a: '2\n' });
  utimesSync(path.join(app.root, 'touched'), 1, 1);
  expect(await listed(app, 'unstaged')).toEqual(['modified a']);
  await app.call('git.diff', { path: 'a', area: 'unstaged' });
  expect(indexes()).toEqual(before);

  app.save({ '.git/index.lock': '' });
  expect(await refusal(app.call('git.stage', {}))).toBe('gitLocked');
  rmSync(path.join(app.root, '.git/index.lock'));
  await Promise.all([app.call('git.stage', {}), app.call('git.commit', { message: 'Two' })]);
  expect([git(app.root, 'show', 'HEAD:a'), indexes()[1]]).toEqual(['2\n', before[1]]);
});

test('nothing runs before the project is trusted', async () => {
  const app = await openRepositoryApp({
    trusted: false,
    prepare(root) {
      writeScript(path.join(root, '.git/monitor'), 'touch .git/ran; exit 1');
      git(root, 'config', 'core.fsmonitor', '.git/monitor');
      writeHook(root, 'pre-commit', 'touch .git/ran');
    },
  });
  const calls = [
    ...(['git.changes', 'git.stage', 'git.discard', 'git.history', 'git.init', 'git.draftMessage'] as const).map(
      (method) => app.call(method, {}),
    ),
    app.call('git.commit', { message: 'No' }),
  ];
  expect(new Set(await Promise.all(calls.map(refusal)))).toEqual(new Set(['projectUntrusted']));
  expect(await refusal(app.call('git.push', {}))).toBe('projectUntrusted');
  expect(existsSync(path.join(app.root, '.git/ran'))).toBe(false);
  await app.trust();
  await expect.poll(() => existsSync(path.join(app.root, '.git/ran'))).toBe(true);
});

test('nothing rewrites files while an agent holds the lease, and the filter shows its files', async () => {
  const hold = Promise.withResolvers<void>();
  const app = await openRepositoryApp({
    script: [{ calls: [write('b', 'agent')] }, { text: 'Done.', hold: hold.promise }],
  });
  app.save({ a: 'mine\n' });
  const { chatId } = await app.call('chat.create', {});
  await app.call('chat.send', { chatId, text: 'Write b' });
  await app.waitFor('tool.finished');
  await app.call('git.stage', { sourceId: chatId });
  for (const call of [
    () => app.call('git.discard', {}),
    () => app.call('git.commit', { message: 'No' }),
    () => app.call('git.pull', {}),
    () => app.call('git.createBranch', { name: 'other' }),
  ]) {
    expect(await refusal(call())).toBe('leaseHeld');
  }
  hold.resolve();
  await app.waitFor('turn.ended');
  expect(await app.call('git.sources', {})).toMatchObject([{ id: chatId }]);
  expect([await listed(app, 'staged', chatId), await listed(app, 'unstaged', chatId)]).toEqual([['added b'], []]);
  expect(await listed(app, 'unstaged')).toEqual(['modified a']);
});

test("the filter shows an autofix task's files", async () => {
  const files = checkedProject({ 'src/a.ts': 'BUG x' });
  const app = await openRepositoryApp({ files, script: [done(write('src/a.ts', 'ok'))] });
  app.save({ mine: '' });
  await app.call('autofix.set', { enabled: true, warnings: false });
  await app.waitFor('task.ended');
  const sources = await app.call('git.sources', {});
  expect(await Promise.all(sources.map(({ id }) => listed(app, 'unstaged', id)))).toEqual([['modified src/a.ts']]);
});

test('a drafted message takes one request with no tools, and no secret is in it', async () => {
  const reply = { text: '```\nAdd the cart\n```', calls: [write('a', 'never')] };
  const app = await openRepositoryApp({ files: { '.env': 'A=moved-secret\n' }, script: [reply] });
  expect(await refusal(app.call('git.draftMessage', {}))).toBe('gitNothingStaged');
  git(app.root, 'mv', '.env', 'harmless.txt');
  app.save({
    'cart.ts': 'const total = 1;\nconst password = "typed-secret";\n',
    'deploy.sh': `curl ghp_${'a1'.repeat(18)} token-secret\n`,
    '.mcp.json': '{"mcpServers": {}, "note": "protected-secret"}',
    'big.txt': 'line\n'.repeat(50_000),
  });
  await app.call('git.stage', {});
  app.save({ 'cart.ts': 'unstaged-secret' });
  expect(await app.call('git.draftMessage', {})).toEqual({ message: 'Add the cart' });
  expect(app.model.requests).toMatchObject([{ tools: [] }]);
  const prompt = JSON.stringify(app.model.requests[0]?.body);
  expect(prompt).toContain('const total = 1;');
  expect(prompt).not.toMatch(/-secret|\.env|\.mcp/);
  expect(prompt.length).toBeLessThan(20_000);
});

test('with an external agent in force the model drafts, and with no model that is said', async () => {
  const app = await openRepositoryApp({
    env: { GREENLOOP_MODEL: undefined },
    settings: { agent: { agent: 'oneshot', command: 'echo From the agent' } },
  });
  app.save({ a: '2\n' });
  await app.call('git.stage', {});
  expect(await refusal(app.call('git.draftMessage', {}))).toBe('gitNoDraftModel');
  const local = await startScriptedModel([{ text: 'Two' }], { keyless: true });
  onTestFinished(() => local.close());
  const { baseUrl } = local;
  await app.app.call('settings.update', { model: { provider: 'openai-compatible', name: 'scripted', baseUrl } });
  expect(await app.call('git.draftMessage', {})).toEqual({ message: 'Two' });
});

test('says when there is no git or no repository, and makes one', async () => {
  const noGit = await TestApp.open({ files: { a: '' }, env: { PATH: temporaryProject() } });
  expect(await refusal(noGit.call('git.changes', {}))).toBe('gitMissing');
  const app = await TestApp.open({ files: { a: '' } });
  expect(await refusal(app.call('git.changes', {}))).toBe('gitNoRepository');
  await app.call('git.init', {});
  expect(await listed(app, 'unstaged')).toEqual(['untracked a']);
});
