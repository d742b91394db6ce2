import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { checkedProject } from '#e2e/support/bug-checker.ts';
import { commitAll, git } from '#e2e/support/folders.ts';
import { done, write } from '#e2e/support/replies.ts';
import { TestApp } from '#e2e/support/test-app.ts';

const YAML = '.greenloop/build.yml';
const build = (name) => ({ kind: 'build' as const, name });
const output = (app, name) => expect.poll(async () => (await app.call('job.output', build(name))).data);
const isAlive = (pid) => {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
};

/** A build that says its pid and then waits for a line of input. */
const WAITER = "console.log('pid', process.pid + ';'); process.stdin.once('data', () => process.exit())";
async function pidOf(app, name) {
  await output(app, name).toMatch(/pid \d+;/);
  return Number(/pid (\d+);/.exec((await app.call('job.output', build(name))).data)?.[1]);
}

describe('trust', () => {
  test('nothing runs before it, and a changed command waits for its own yes', async () => {
    const app = await TestApp.open({ files: checkedProject({ 'src/a.ts': '' }), trusted: false });
    expect(app.view.trust).toMatchObject({ trusted: false, pending: [{ command: 'node check.cjs' }] });
    await expect(app.call('job.run', build('check'))).rejects.toThrow('until you trust it');
    await expect(app.call('chat.send', { ...(await app.call('chat.create', {})), text: 'Hi' })).rejects.toThrow(
      'trust',
    );
    expect(app.job('check')).toMatchObject({ state: 'idle', run: undefined });

    await app.trust();
    await app.expectStates({ check: 'passed' });
    app.save({ [YAML]: 'builds:\n  check: node -v\n' });
    await expect.poll(() => app.view.trust.pending).toMatchObject([{ command: 'node -v' }]);
    await expect(app.call('job.run', build('check'))).rejects.toThrow('Confirm it first');
    expect([app.job('check').state, app.runCount('check')]).toEqual(['idle', 1]);
    await app.trust();
    await app.expectStates({ check: 'passed' });
  });

  test('a changed script does not run while the configuration is being read', async () => {
    const manifest = (body) => ({ 'package.json': JSON.stringify({ scripts: { test: body } }) });
    const app = await TestApp.open({ files: manifest('node -v'), settings: { debounceMs: 0 } });
    await app.expectStates({ test: 'passed' });
    app.save(manifest('node --version'));
    await expect.poll(() => app.view.trust.pending).toHaveLength(1);
    expect(app.runCount('test')).toBe(1);
  });

  test("covers the body of a package's script, and survives Customize", async () => {
    const manifest = (body) => ({ 'package.json': JSON.stringify({ scripts: { test: body } }) });
    const app = await TestApp.open({ files: manifest('node -v') });
    await app.call('project.customize', {});
    await expect.poll(() => app.view.config.source).toBe('file');
    expect(app.view.trust.pending).toEqual([]);
    app.save(manifest('node --version'));
    await expect.poll(() => app.view.trust.pending).toMatchObject([{ details: ['test: node --version'] }]);
  });
});

describe('the graph', () => {
  const MORE =
    '    watch: src\n  after:\n    command: node -v\n    needs: check\n    watch: [none]\n  docs:\n    command: node -v\n    watch: [docs/**, .env]\n';
  const FILES = checkedProject({ 'src/a.ts': 'fine', '.gitignore': '.env\n', '.env': 'A=1' }, MORE);

  test('reruns just the builds concerned, and blocks those that need a failed one', async () => {
    const app = await TestApp.open({ files: FILES });
    await app.expectStates({ check: 'passed', after: 'passed', docs: 'passed' });
    app.save({ 'src/a.ts': 'BUG x' });
    await app.expectStates({ check: 'failed', after: 'blocked', docs: 'passed' });

    // The same content again, then a change that is known to be noticed after it.
    app.save({ 'src/a.ts': 'BUG x', '.env': 'A=2' });
    await expect.poll(() => app.runCount('docs')).toBe(2);
    expect([app.runCount('check'), app.runCount('after')]).toEqual([2, 1]);
  });

  test('sees atomic saves, deletions, and edits deep in a tree that was moved in', async () => {
    const app = await TestApp.open({ files: FILES });
    await app.expectStates({ check: 'passed', docs: 'passed' });
    app.save({ '../draft': 'BUG x', '../tree/a/b/page.md': 'one' });
    renameSync(path.join(app.root, '../draft'), path.join(app.root, 'src/a.ts'));
    await app.expectStates({ check: 'failed' });
    rmSync(path.join(app.root, 'src/a.ts'));
    await app.expectStates({ check: 'passed' });

    renameSync(path.join(app.root, '../tree'), path.join(app.root, 'docs'));
    await expect.poll(() => [app.runCount('docs'), app.job('docs').state]).toEqual([2, 'passed']);
    app.save({ 'docs/a/b/page.md': 'two' });
    await expect.poll(() => app.runCount('docs')).toBe(3);
  });

  test('follows a file that git tracks against its ignore rules, and one that has ceased to be ignored', async () => {
    const prepare = (root) => {
      commitAll(root);
      git(root, 'add', '--force', 'src/a.ts');
    };
    const files = checkedProject({ 'src/a.ts': '', 'src/b.ts': 'NIT x', '.gitignore': 'a.ts\nb.ts\n' });
    const app = await TestApp.open({ files, prepare });
    await app.expectStates({ check: 'warnings' });
    app.save({ 'src/a.ts': 'BUG x' });
    await app.expectStates({ check: 'failed' });
    app.save({ '.gitignore': 'a.ts\n', 'src/a.ts': '' });
    await app.expectStates({ check: 'warnings' });
    rmSync(path.join(app.root, 'src/b.ts'));
    await app.expectStates({ check: 'passed' });
  });

  test('names a broken tasks.json, and runs the other builds', async () => {
    const files = { 'package.json': '{"scripts":{"test":"node -v"}}', '.vscode/tasks.json': '{\n"tasks": [,,' };
    const app = await TestApp.open({ files });
    await app.expectStates({ test: 'passed' });
    expect(app.view.config.failures).toMatchObject([{ params: { file: '.vscode/tasks.json', line: 2 } }]);
  });

  test('keeps the last good configuration running, and names the line of a broken one', async () => {
    const app = await TestApp.open({ files: checkedProject({ 'src/a.ts': '' }) });
    await app.expectStates({ check: 'passed' });
    app.save({ [YAML]: 'builds:\n  check:\n    comand: node check.cjs\n' });
    await expect
      .poll(() => app.view.config.failures)
      .toContainEqual(expect.objectContaining({ params: expect.objectContaining({ line: 3 }) }));
    app.save({ 'src/a.ts': 'BUG x' });
    await app.expectStates({ check: 'failed' });
  });

  test('a save cancels the run that it made stale; stop and quit leave no process', async () => {
    const app = await TestApp.open({
      files: { [YAML]: 'builds:\n  wait: node wait.cjs\n', 'wait.cjs': WAITER, 'a.txt': '1' },
    });
    const first = await pidOf(app, 'wait');
    app.save({ 'a.txt': '2' });
    await expect.poll(() => app.runCount('wait')).toBe(2);
    const second = await pidOf(app, 'wait');
    await app.call('job.stop', build('wait'));
    await app.expectStates({ wait: 'idle' });
    expect([isAlive(first), isAlive(second)]).toEqual([false, false]);

    await app.call('job.run', build('wait'));
    await pidOf(app, 'wait');
    await app.call('job.input', { ...build('wait'), data: '\r' });
    await app.expectStates({ wait: 'passed' });
    await app.call('builds.runAll', {});
    const last = await pidOf(app, 'wait');
    await app.app.dispose();
    expect(isAlive(last)).toBe(false);
  });

  test.each([
    ['one file', "'stamp.txt'"],
    ['a new file each time', "'run-' + Math.random()"],
  ])('builds that write %s come to rest, and still follow saves', async (_, name) => {
    const stamp = `require('fs').writeFileSync(${name} + process.argv[2], String(Math.random()))`;
    const more = '  one: node stamp.cjs 1\n  two: node stamp.cjs 2\n';
    const app = await TestApp.open({ files: checkedProject({ 'src/a.ts': '', 'stamp.cjs': stamp }, more) });
    const { builds } = app.app.projects.all[0].jobs;
    await expect.poll(() => app.runCount('one')).toBeGreaterThan(0);
    // This returns only when a look at the disk finds nothing more to run.
    await builds.settle(new AbortController().signal);
    expect(app.runCount('one')).toBeLessThan(15);
    app.save({ 'src/a.ts': 'BUG x' });
    await app.expectStates({ check: 'failed', one: 'passed', two: 'passed' });
  });
});

describe('a build is never green when it', () => {
  const failing = async (definition, files = {}) => {
    const app = await TestApp.open({ files: { [YAML]: `builds:\n  it:\n${definition}`, ...files } });
    await app.expectStates({ it: 'failed' });
    return (await app.call('job.problems', build('it'))).map(({ message }) => message);
  };

  test.skipIf(process.platform === 'win32')('is killed', async () => {
    expect(await failing('    command: kill -9 $$\n')).toEqual([expect.stringMatching(/KILL|137/)]);
  });

  test('waits for input until its timeout', async () => {
    const messages = await failing('    command: node wait.cjs\n    timeout: 1s\n', { 'wait.cjs': WAITER });
    expect(messages).toEqual([expect.stringContaining('Timed out after 1 s')]);
  });

  test('fails after binary output and a line of 10 MB', async () => {
    const noise =
      "const fs = require('fs'); process.stdout.write(Buffer.from(Array.from({ length: 1e5 }, (_, i) => (i * 7919) % 256))); console.log('x'.repeat(1e7)); console.log('the cause'); process.exitCode = 3";
    const [message] = await failing('    command: node noise.cjs\n', { 'noise.cjs': noise });
    expect(message).toContain('the cause');
    expect(message.length).toBeLessThan(5000);
  });

  test('has no folder to run in', async () => {
    expect(await failing('    command: node -v\n    cwd: missing\n')).toEqual([expect.stringContaining('missing')]);
  });
});

test('"Fix parser" has the model add a rule, and the stored output is parsed again without a rerun', async () => {
  const files = { [YAML]: 'builds:\n  odd: node odd.cjs\n', 'odd.cjs': "console.log('OOPS a.txt @3 too long')" };
  const rules = 'error: (unclosed\nwarning: ^OOPS (?<file>\\S+) @(?<line>\\d+) (?<message>.*)\n';
  const app = await TestApp.open({ files, script: [done(write('.greenloop/build.parser', rules))] });
  await app.expectStates({ odd: 'passed' });
  await app.call('job.fixParser', { ...build('odd'), selection: 'OOPS a.txt @3 too long' });

  await app.expectStates({ odd: 'warnings' });
  expect(app.model.requests[0].messages[0].text).toMatch(/\.greenloop\/build\.parser[^]*OOPS a\.txt/);
  expect(await app.call('job.problems', build('odd'))).toEqual([
    { severity: 'warning', file: 'a.txt', line: 3, message: 'too long' },
  ]);
  expect(app.view.config.failures).toMatchObject([{ code: 'parserRule', params: { line: 1 } }]);
  expect(app.runCount('odd')).toBe(1);
});

test('"Send" posts the chosen problems, with no source from a protected file', async () => {
  const app = await TestApp.open({
    files: checkedProject({ 'src/.env.ts': 'BUG a\nSECRET', 'src/b.ts': 'BUG b\nBUG c' }),
    script: [{ text: 'Seen.' }],
  });
  await app.expectStates({ check: 'failed' });
  await app.call('job.sendProblems', { ...build('check'), severity: 'error', indexes: [0, 2] });
  const { text } = await app.waitFor('user');
  expect(text.match(/Found \w/g)).toEqual(['Found a', 'Found c']);
  expect(text).not.toContain('SECRET');
  await app.waitFor('turn.ended');
});

test('several projects work side by side', async () => {
  const app = await TestApp.open({ files: checkedProject({ 'src/a.ts': '' }) });
  const other = path.join(app.root, '..', 'other');
  mkdirSync(other);
  const { projectId } = await app.app.call('project.open', { path: other });
  app.save({ 'src/a.ts': 'BUG x' });
  await app.expectStates({ check: 'failed' });
  expect(await app.app.call('project.open', { path: path.join(other, '..', 'other') })).toEqual({ projectId });
  await app.app.call('project.close', { projectId });
  expect(await app.app.call('app.snapshot', {})).toMatchObject({
    projects: [{ root: app.root }],
    recent: { length: 2 },
  });
});

test('the output of a build that is gone is removed at the next start', async () => {
  const app = await TestApp.open({ files: { [YAML]: 'builds:\n  old: node -v\n  kept: node -v\n' } });
  await app.expectStates({ old: 'passed', kept: 'passed' });
  const [old, kept] = ['old', 'kept'].map((name) => app.app.projects.all[0].jobs.builds.latestRun(name).log.file);
  app.save({ [YAML]: 'builds:\n  kept: { command: node -v, manual: true }\n' });
  await app.restart();
  expect([existsSync(old), existsSync(kept)]).toEqual([false, true]);
});

test('"Run all" is quick when many builds are blocked, each by all those before it', async () => {
  const names = Array.from({ length: 50 }, (_, index) => `b${index}`);
  const more = names.map(
    (name, index) => `  ${name}: { command: node -v, needs: [check, ${names.slice(0, index).join()}] }\n`,
  );
  const app = await TestApp.open({ files: checkedProject({ 'src/a.ts': 'BUG x' }, more.join('')) });
  await app.expectStates({ check: 'failed', b49: 'blocked' });
  await app.call('builds.runAll', {});
  await expect.poll(() => app.runCount('check')).toBe(2);
  await app.expectStates({ check: 'failed', b49: 'blocked' });
});
