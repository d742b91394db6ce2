import { existsSync, rmSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { lastMessage, autofixing as start, verdicts } from '#e2e/support/autofixing.ts';
import { checkedProject } from '#e2e/support/bug-checker.ts';
import { commitAll, git } from '#e2e/support/folders.ts';
import { done, edit, execute, held, write } from '#e2e/support/replies.ts';
import { TestApp, type TestAppOptions } from '#e2e/support/test-app.ts';
import { TaskStore } from '../../electron/autofix/task-store.ts';

const SOURCE = 'one\nBUG first\nthree\nfour\nfive\nsix\nBUG second\n';
const A = 'src/a.ts';

const autofixing = (options: Partial<TestAppOptions>) => start({ files: checkedProject({ [A]: SOURCE }), ...options });

describe('a task', () => {
  test('starts on a save, in a new chat, and ends green with a notice that leads to its diff', async () => {
    const app = await autofixing({
      files: checkedProject({ [A]: 'fine\n' }),
      script: [done(edit(A, 'BUG x', 'mended'))],
    });
    await expect.poll(() => app.view.autofix.status).toEqual({ kind: 'green' });
    app.save({ [A]: 'fine\nBUG x\n' });

    await expect.poll(() => app.notices).toHaveLength(1);
    expect(lastMessage(app)).toContain('```build.log\nsrc/a.ts:2:1: error TS2304: Found x.\n```');
    expect(lastMessage(app)).toContain('2 | BUG x');
    expect(app.view.chats).toMatchObject([{ origin: 'autofix', title: 'check' }]);
    expect(app.job('check').state).toBe('passed');
    const { kind, destination } = app.notices[0];
    expect(kind).toBe('green');
    expect(await app.call('changes.diff', { changeSets: destination.changeSets })).toMatchObject([
      { path: A, text: { before: 'fine\nBUG x\n', after: 'fine\nmended\n' } },
    ]);
  });

  test('whose model goes in circles tells it how to edit, and tries again', async () => {
    const circles = Array.from({ length: 6 }, () => ({ calls: [{ name: 'read_file', input: { path: 'build.log' } }] }));
    const app = await autofixing({ script: [...circles, done(write(A, 'fine\n'))] });
    const { report } = await app.waitFor('task.ended');
    expect(verdicts(report)).toEqual(['unchanged', 'fixed']);
    expect(app.model.requests[0].messages[0].text).not.toContain('apply_diff');
    expect(lastMessage(app)).toContain(`Fix the cause in ${A} with apply_diff`);
  });

  test('that only claims success is stuck, is not repeated even after a restart, and can be retried', async () => {
    const app = await autofixing({ script: [done(), done(), done()] });
    const { report } = await app.waitFor('task.ended');
    expect([report.outcome, verdicts(report)]).toEqual(['stuck', ['unchanged', 'unchanged', 'unchanged']]);
    expect(lastMessage(app)).toContain('take a different approach');

    await app.restart();
    await expect
      .poll(() => app.view.autofix.status)
      .toMatchObject({
        kind: 'needsYou',
        builds: [{ build: 'check', reason: { code: 'taskNoProgress' } }],
      });
    app.save({ [A]: `\n\n${SOURCE}` });
    await expect.poll(async () => (await app.call('job.problems', { kind: 'build', name: 'check' }))[0]?.line).toBe(4);
    await expect.poll(() => app.view.autofix.status).toMatchObject({ kind: 'needsYou' });
    expect(app.model.requests).toHaveLength(3);

    app.model.push(done(write(A, 'fine\n')));
    await app.call('autofix.retry', { build: 'check' });
    await expect.poll(() => app.view.autofix.status).toEqual({ kind: 'green' });
  });

  test('goes back to its best attempt', async () => {
    const script = [
      done(edit(A, 'BUG first', 'mended')),
      done(edit(A, 'four', 'BUG third'), write('new/deep/b.txt', 'x')),
      done(),
      done(),
    ];
    const app = await autofixing({ script });
    const { report } = await app.waitFor('task.ended');
    expect([report.outcome, verdicts(report)]).toEqual(['stuck', ['progress', 'progress', 'progress', 'progress']]);
    expect(app.read(A)).toBe(SOURCE.replace('BUG first', 'mended'));
    expect(existsSync(path.join(app.root, 'new'))).toBe(false);
    await expect.poll(() => app.view.autofix.status).toMatchObject({ kind: 'needsYou' });
    expect(app.view.chats).toHaveLength(1);
  });

  test('does not take a syntax error that hides the problems for progress', async () => {
    const app = await autofixing({ script: [done(edit(A, 'one', 'SYNTAX')), done(), done()] });
    const { report } = await app.waitFor('task.ended');
    expect(verdicts(report)).toEqual(['regressed', 'regressed', 'regressed']);
    expect(app.read(A)).toBe(SOURCE);
  });

  test('has an edit under .greenloop/ undone at once, and the next attempt is told why', async () => {
    const files = checkedProject({ [A]: SOURCE, '.greenloop/notes.md': 'mine' });
    const app = await autofixing({
      files,
      script: [done(write('.greenloop/notes.md', 'theirs'), write(A, '')), done(write(A, 'fine\n'))],
    });
    const { report } = await app.waitFor('task.ended');
    expect([report.outcome, verdicts(report)]).toEqual(['fixed', ['suspect', 'fixed']]);
    expect(lastMessage(app)).toContain('.greenloop/notes.md was edited');
    expect(app.read('.greenloop/notes.md')).toBe('mine');
  });

  test('may not rewrite the script that checks it', async () => {
    const { 'check.cjs': checker } = checkedProject({});
    const manifest = '{"scripts":{"test":"node check.cjs"}}';
    const files = { 'check.cjs': checker, [A]: SOURCE, 'package.json': manifest };
    const blocked = { calls: [{ name: 'attempt_completion', input: { result: 'No idea.', blocked: true } }] };
    const app = await autofixing({ files, script: [done(edit('package.json', 'node check.cjs', 'node -v')), blocked] });
    const { report } = await app.waitFor('task.ended');
    expect(report).toMatchObject({
      outcome: 'stuck',
      reason: { code: 'taskBlocked' },
      attempts: [{ cheats: [{ kind: 'buildChanged' }] }],
    });
    expect(app.read('package.json')).toBe(manifest);
  });

  test('does not take a hang after the first error for progress', async () => {
    const { 'check.cjs': checker } = checkedProject({});
    const hangs = `${String(checker)}if (fs.existsSync('hang')) setInterval(() => {}, 1000);`;
    const files = checkedProject({ [A]: SOURCE, 'check.cjs': hangs }, '    timeout: 5s\n');
    const script = [done(write('hang', ''), edit(A, 'BUG second', ''))];
    const app = await autofixing({ files, script, settings: { taskAttempts: 1 } });
    expect(verdicts((await app.waitFor('task.ended')).report)).toEqual(['regressed']);
    expect(app.read(A)).toBe(SOURCE);
  });

  test('first runs a build that the user had stopped, so that it cannot be broken unseen', async () => {
    const other = "if (!require('fs').existsSync('../go')) setInterval(() => {}, 1000); require('./lib.cjs');";
    const files = checkedProject({ [A]: SOURCE, 'other.cjs': other, 'lib.cjs': '1;' }, '  other: node other.cjs\n');
    const script = [done(write(A, 'fine'), write('lib.cjs', 'broken();'))];
    const app = await TestApp.open({ files, script, settings: { taskAttempts: 1 } });
    await app.expectStates({ check: 'failed', other: 'running' });
    await app.call('job.stop', { kind: 'build', name: 'other' });
    app.save({ '../go': '' });
    await app.call('autofix.set', { enabled: true, warnings: false });
    expect(verdicts((await app.waitFor('task.ended')).report)).toEqual(['regressed']);
  });

  test('takes a flaky test beside a real failure neither for progress nor for harm', async () => {
    const runner = `const fs = require('fs'); fs.appendFileSync('../runs', 'x');
      const run = fs.readFileSync('../runs').length;
      const failing = [fs.readFileSync('${A}', 'utf8').includes('BUG') && 'real', run === 1 && 'early', run % 2 === 0 && 'late'];
      console.log('TAP version 13');
      for (const name of failing.filter(Boolean)) console.log('not ok 1 - ' + name);
      process.exitCode = 1;`;
    const script = [done(edit(A, 'one', 'uno')), done(edit(A, 'uno', 'eins'))];
    const files = checkedProject({ [A]: SOURCE, 'check.cjs': runner });
    const app = await autofixing({ files, script, settings: { taskAttempts: 2 } });
    const { report } = await app.waitFor('task.ended');
    expect([verdicts(report), report.attempts[0].total, app.read(A)]).toEqual([['unchanged', 'unchanged'], 1, SOURCE]);
    expect(app.model.requests[0].messages[0].text).not.toContain('early');
  });

  test('that cannot even be stored sends a notice', async () => {
    const full = vi.spyOn(TaskStore.prototype, 'begin').mockImplementation(() => {
      throw new Error('database or disk is full');
    });
    onTestFinished(() => full.mockRestore());
    const app = await autofixing({});
    await expect.poll(() => app.notices).toMatchObject([{ kind: 'needsYou', builds: ['check'] }]);
  });

  test('stops at its budget of tokens, before the next request', async () => {
    const script = [{ calls: [edit(A, 'one', 'uno')], usage: { inputTokens: 900, outputTokens: 100 } }];
    const app = await autofixing({ script, settings: { taskTokens: 1000 } });
    expect((await app.waitFor('task.ended')).report).toMatchObject({
      outcome: 'stuck',
      reason: { code: 'taskTokens' },
    });
    expect(app.model.requests).toHaveLength(1);
    expect(app.read(A)).toBe(SOURCE);
  });

  test('takes warnings only when asked to, and after the errors', async () => {
    const script = [done(edit(A, 'BUG x', 'a')), done(edit(A, 'NIT y', 'b'))];
    const app = await autofixing({ files: checkedProject({ [A]: 'NIT y\nBUG x\n' }), script });
    await expect.poll(() => app.view.autofix.status).toEqual({ kind: 'green' });
    expect(app.job('check').state).toBe('warnings');
    await app.call('autofix.set', { enabled: true, warnings: true });
    await app.expectStates({ check: 'passed' });
    expect(lastMessage(app)).toContain('do not ignore');
  });
});

describe("the user's work", () => {
  test('a save to a file that the task changed cancels it, and the undo goes around the save', async () => {
    const app = await autofixing({ script: [{ calls: [edit(A, 'one', 'uno')] }, held()] });
    await expect.poll(() => app.model.requests).toHaveLength(2);
    app.save({ [A]: `${app.read(A)}the user's line\n` });
    expect((await app.waitFor('task.ended')).report).toMatchObject({
      outcome: 'cancelled',
      reason: { code: 'taskFileSaved' },
    });
    expect(app.read(A)).toBe(`${SOURCE}the user's line\n`);
  });

  test('the quiet time that such a save starts is not lost when the cancelled turn ends', async () => {
    const app = await autofixing({
      script: [{ calls: [edit(A, 'one', 'uno')] }, held()],
      settings: { quietSeconds: 3600 },
    });
    await expect.poll(() => app.model.requests).toHaveLength(2);
    app.save({ [A]: `${app.read(A)}BUG half_typed\n` });
    await app.waitFor('task.ended');
    await expect.poll(() => app.view.autofix.status).toMatchObject({ kind: 'waitingForQuiet' });
  });

  test('a half-written save elsewhere is never sent to the model for repair', async () => {
    const reply = held(done(write(A, 'fine\n')));
    const files = checkedProject({ [A]: SOURCE, 'src/b.ts': '' });
    const app = await autofixing({ files, script: [reply], settings: { quietSeconds: 3600 } });
    await expect.poll(() => app.model.requests).toHaveLength(1);
    app.save({ 'src/b.ts': 'BUG half_typed' });
    reply.release();
    expect((await app.waitFor('task.ended')).report).toMatchObject({
      outcome: 'cancelled',
      reason: { code: 'taskSavedMeanwhile' },
    });
    expect([app.read('src/b.ts'), app.model.requests.length]).toEqual(['BUG half_typed', 1]);
  });

  test('a save to a file that the model never read is not overwritten', async () => {
    const reply = held({ calls: [write('notes.txt', 'the agent')] });
    const app = await autofixing({
      files: checkedProject({ [A]: SOURCE, 'notes.txt': 'old' }),
      script: [reply, held()],
    });
    await expect.poll(() => app.model.requests).toHaveLength(1);
    app.save({ 'notes.txt': 'the user' });
    reply.release();
    expect((await app.waitFor('tool.finished')).status).toBe('error');
    expect(app.read('notes.txt')).toBe('the user');
  });

  test.each([
    ['Stop', (app) => app.call('chat.stop', { chatId: app.view.chats[0].id })],
    ['switching autofix off', (app) => app.call('autofix.set', { enabled: false })],
    ['a change to the builds', (app) => app.save({ '.greenloop/build.yml': 'builds:\n  check: node -v\n' })],
    ['quitting', (app) => app.restart()],
    ['a switch of branch', (app) => git(app.root, 'switch', '--create', 'other')],
  ])('%s puts the files back, and the discarded edit can be applied again', async (_, cancel) => {
    const app = await autofixing({ script: [{ calls: [edit(A, 'one', 'uno')] }, held()], prepare: commitAll });
    await expect.poll(() => app.model.requests).toHaveLength(2);
    await cancel(app);
    expect((await app.waitFor('task.ended')).report.outcome).toBe('cancelled');
    expect(app.read(A)).toBe(SOURCE);

    await app.call('autofix.set', { enabled: false });
    const { changes } = await app.waitFor('undo.done');
    await app.call('chat.undo', { chatId: app.view.chats[0].id, changeSet: changes.id });
    expect(app.read(A)).toBe(SOURCE.replace('one', 'uno'));
  });

  test('what changed during a command is undone only when the user says so', async () => {
    const files = checkedProject({
      [A]: SOURCE,
      'meddle.cjs': "require('fs').writeFileSync('notes.txt', 'new')",
      'notes.txt': 'old',
    });
    const app = await autofixing({ files, script: [done(execute('node meddle.cjs')), done(), done()] });
    const { callId } = await app.waitFor('approval.requested');
    const chatId = app.view.chats[0].id;
    await expect.poll(() => app.view.autofix.status).toMatchObject({ kind: 'waitingForAnswer' });
    expect(app.notices).toMatchObject([{ kind: 'cardWaiting' }]);
    await app.call('chat.answer', { chatId, callId, answer: 'approve' });

    const { requestId, paths } = await app.waitFor('undo.requested');
    await app.restart();
    await expect
      .poll(() => app.view.autofix.status)
      .toMatchObject({ kind: 'needsYou', builds: [{ reason: { code: 'taskUndoWaiting' } }] });
    expect([paths, app.read('notes.txt')]).toEqual([['notes.txt'], 'new']);
    await app.call('chat.answerUndo', { chatId, requestId, undo: true });
    expect(app.read('notes.txt')).toBe('old');
  });
});

describe('waiting', () => {
  test('for the quiet time, which the user can skip', async () => {
    const app = await autofixing({
      files: checkedProject({ [A]: 'fine\n' }),
      script: [done(write(A, 'ok\n'))],
      settings: { quietSeconds: 3600 },
    });
    await expect.poll(() => app.view.autofix.status).toEqual({ kind: 'green' });
    app.save({ [A]: SOURCE });
    await expect.poll(() => app.view.autofix.status).toMatchObject({ kind: 'waitingForQuiet' });
    expect(app.model.requests).toEqual([]);
    await app.call('autofix.startNow', {});
    await expect.poll(() => app.view.autofix.status).toEqual({ kind: 'green' });
  });

  test('for a merge', async () => {
    const prepare = (root) => {
      commitAll(root);
      git(root, 'update-ref', 'MERGE_HEAD', 'HEAD');
    };
    const app = await autofixing({ script: [done(write(A, 'ok\n'))], prepare });
    await expect.poll(() => app.view.autofix.status).toEqual({ kind: 'waitingForGit', operation: 'merge' });
    rmSync(path.join(app.root, '.git', 'MERGE_HEAD'));
    await expect.poll(() => app.view.autofix.status).toEqual({ kind: 'green' });
  });

  test('for a working chat', async () => {
    const reply = held();
    const app = await TestApp.open({ files: checkedProject({ [A]: SOURCE }), script: [reply, done(write(A, 'ok\n'))] });
    await app.call('chat.send', { ...(await app.call('chat.create', {})), text: 'Hello' });
    await app.call('autofix.set', { enabled: true, warnings: false });
    await expect.poll(() => app.view.autofix.status).toEqual({ kind: 'waitingForChat' });
    reply.release();
    await expect.poll(() => app.view.autofix.status).toEqual({ kind: 'green' });
  });

  test('for a model, and starts once one is chosen in the settings', async () => {
    const env = { GREENLOOP_MODEL: undefined, GREENLOOP_BASE_URL: undefined, GREENLOOP_API_KEY: undefined };
    const app = await autofixing({ env, script: [done(write(A, 'ok\n'))] });
    await expect
      .poll(() => app.view.autofix.status)
      .toMatchObject({ kind: 'needsYou', builds: [{ reason: { code: 'modelMissing' } }] });
    expect(app.view.chats).toEqual([]);
    expect(app.notices).toMatchObject([{ kind: 'needsModel', builds: ['check'] }]);

    const choice = { provider: 'anthropic' as const, name: 'scripted', baseUrl: app.model.baseUrl };
    await app.app.call('model.setKey', { choice, key: app.model.apiKey });
    await app.app.call('settings.update', { model: choice });
    await expect.poll(() => app.view.autofix.status).toEqual({ kind: 'green' });
    expect(JSON.stringify(app.events)).not.toContain(app.model.apiKey);
    await app.app.call('model.setKey', { choice, key: '' });
  });
});
