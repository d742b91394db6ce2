import { existsSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { autofixing, lastMessage, needsYou, reaches, saveAndBuild, verdicts } from '#e2e/support/autofixing.ts';
import { checkedProject } from '#e2e/support/bug-checker.ts';
import { FakeAgent } from '#e2e/support/fake-agent.ts';
import { git, writeFiles } from '#e2e/support/folders.ts';
import { addRemote, initRepository, writeHook } from '#e2e/support/git.ts';
import { temporaryProject } from '#e2e/support/project.ts';
import { call, done, edit, execute, held, write } from '#e2e/support/replies.ts';
import { TestApp } from '#e2e/support/test-app.ts';

const A = 'src/a.ts';
const FINE = checkedProject({ [A]: 'fine\n' });
const BROKEN = checkedProject({ [A]: 'one\nBUG x\n' });
const MEND = done(edit(A, 'BUG x', 'mended'));
const GIVE_UP = { calls: [call('attempt_completion', { result: 'No idea.', blocked: true })] };

describe('the commit before autofix', () => {
  const SIDE = 'greenloop/before-autofix/test-user';
  const remoteOf = (root) => path.join(root, '..', 'remote.git');
  const notes = async (app) => (await app.logged('note')).map(({ failure }) => failure.code);
  const prepare = (root) => {
    addRemote(initRepository(root));
    writeFiles(root, { [A]: 'work\nBUG x\n', '.env': 'KEY=secret' });
  };

  test('saves the work as it was to a side branch, and pushes it only after a yes', async () => {
    const app = await autofixing({ files: FINE, script: [MEND, MEND], prepare });
    await reaches(app, 'green');
    expect(git(app.root, 'show', `${SIDE}:${A}`)).toBe('work\nBUG x\n');
    expect(git(app.root, 'log', '--format=%s')).toBe('Start\n');
    expect([await notes(app), git(remoteOf(app.root), 'branch')]).toEqual([['autofixCommittedWithout'], '* main\n']);

    await app.call('autofix.set', { enabled: true, push: true });
    app.save({ [A]: 'more work\nBUG x\n' });
    await expect.poll(() => notes(app)).toEqual(['autofixCommittedWithout', 'autofixPushed']);
    expect(git(remoteOf(app.root), 'show', `${SIDE}:${A}`)).toBe('more work\nBUG x\n');
    expect(git(remoteOf(app.root), 'ls-tree', '--name-only', SIDE)).not.toContain('.env');
  });

  test.skipIf(process.platform === 'win32')('a push that hangs and then fails holds nothing up', async () => {
    const hanging = (root) => {
      prepare(root);
      writeHook(root, 'pre-push', 'while [ ! -f ../go ]; do sleep 0.05; done; exit 1');
    };
    const app = await autofixing({ files: FINE, script: [MEND], prepare: hanging }, { push: true });
    await reaches(app, 'green');
    app.save({ '../go': '' });
    await expect.poll(() => notes(app)).toContain('autofixPushFailed');
  });

  test('goes to the current branch by choice, and the fix stays uncommitted', async () => {
    const app = await autofixing({ files: FINE, script: [MEND], prepare, settings: { commitTarget: 'current' } });
    await reaches(app, 'green');
    expect([git(app.root, 'show', `HEAD:${A}`), git(app.root, 'branch')]).toEqual(['work\nBUG x\n', '* main\n']);
    expect(git(app.root, 'status', '--short')).toBe(` M ${A}\n?? .env\n`);
  });

  test('is not made when it is switched off', async () => {
    const app = await autofixing({ files: FINE, script: [MEND], prepare, settings: { commitBeforeAutofix: false } });
    await reaches(app, 'green');
    expect(git(app.root, 'branch')).toBe('* main\n');
  });
});

describe('with "Autofix in new chats" off', () => {
  const settings = { autofixInNewChats: false };

  test('a task lands in the last active chat, whatever its mode, but never twice with the same problems', async () => {
    const app = await autofixing({ files: FINE, script: [MEND, MEND], settings });
    const { chatId } = await app.call('chat.create', {});
    await app.call('chat.setMode', { chatId, mode: 'manual' });
    app.save({ [A]: 'BUG x\n' });
    expect((await app.waitFor('task.ended')).report).toMatchObject({ outcome: 'fixed', chatId });
    await reaches(app, 'green');

    app.save({ [A]: '\n\nBUG x\n' });
    await needsYou(app, 'taskAlreadyPosted');
    await app.call('autofix.retry', { build: 'check' });
    expect((await app.waitFor('task.ended', 2)).report).toMatchObject({ outcome: 'fixed', usage: { requests: 1 } });
    expect(app.view.chats).toMatchObject([{ mode: 'manual' }]);
  });

  test.each([{ mode: 'plan' }, { rigor: 'light' }] as const)('a chat with %j is passed over', async (options) => {
    const app = await TestApp.open({ files: BROKEN, script: [MEND], settings });
    app.app.projects.all[0].chats.create(options);
    await app.call('autofix.set', { enabled: true, warnings: false });
    await reaches(app, 'green');
    expect(app.view.chats.map(({ origin }) => origin)).toEqual(['autofix', 'user']);
  });
});

test('the autofix model takes the task, in a first request that stays small', async () => {
  const app = await TestApp.open({ files: BROKEN, script: [MEND] });
  const autofixModel = { ...(await app.app.call('app.snapshot', {})).model.choice!, name: 'the-fixer' };
  await app.app.call('settings.update', { autofixModel });
  await app.call('autofix.set', { enabled: true, warnings: false });
  expect((await app.waitFor('assistant')).model).toMatch(/the-fixer$/);
  expect(app.model.requests[0].bytes).toBeLessThan(7000);
});

test('an approval card that nobody answers counts as rejected', async () => {
  const reply = held({ calls: [execute('node other.cjs')] });
  const app = await autofixing({ files: BROKEN, script: [reply, MEND], settings: { cardMinutes: 3 } });
  await expect.poll(() => app.model.requests).toHaveLength(1);
  const timers = vi.spyOn(globalThis, 'setTimeout');
  onTestFinished(() => timers.mockRestore());
  reply.release();
  await reaches(app, 'waitingForAnswer');
  timers.mock.calls.findLast(([, delay]) => delay === 3 * 60_000)?.[0]();
  await reaches(app, 'green');
  expect(await app.logged('approval.answered')).toMatchObject([{ answer: 'reject' }]);
});

test('warnings that were already there are left, also after a restart, and new ones are fixed', async () => {
  const options = { files: checkedProject({ [A]: 'NIT old\n' }), script: [done(edit(A, 'NIT new', ''))] };
  const app = await autofixing(options, { newWarnings: true });
  await reaches(app, 'green');
  app.save({ [A]: 'NIT new\n\nNIT old\n' });
  await app.restart();
  expect((await app.waitFor('task.ended')).report).toMatchObject({ outcome: 'fixed', attempts: [{ total: 1 }] });
  expect(lastMessage(app)).not.toContain('Found old');
  await reaches(app, 'green');
  expect(app.job('check')?.run?.warnings).toBe(1);
});

test('`warnings: false` alone means errors only, whatever was chosen before', async () => {
  const app = await autofixing({ files: FINE }, { newWarnings: true });
  await reaches(app, 'green');
  await app.call('autofix.set', { enabled: true, warnings: false });
  await saveAndBuild(app, { [A]: 'NIT new\n' });
  await reaches(app, 'green');
  expect([app.job('check')?.state, app.view.chats]).toEqual(['warnings', []]);
});

test('a task ends at its cost limit, and its edits go back', async () => {
  const cost = { sessionUpdate: 'usage_update', used: 900, size: 8000, cost: { amount: 0.25, currency: 'USD' } };
  const agent = new FakeAgent(temporaryProject(), { prompts: [[{ edit: A, text: 'uno\nBUG x\n' }, { update: cost }]] });
  const settings = { agent: { agent: 'command' as const, command: agent.command }, taskCost: 0.2 };
  const app = await autofixing({ files: BROKEN, env: { GREENLOOP_MODEL: undefined }, settings });
  const { report } = await app.waitFor('task.ended');
  expect(report).toMatchObject({ outcome: 'stuck', reason: { code: 'taskCost' }, usage: { cost: 0.25 } });
  expect([verdicts(report), app.read(A)]).toEqual([['unchanged'], BROKEN[A]]);
});

test('a test that the user has just written is offered and not taken, while one that passed before is', async () => {
  const head =
    "const test = require('node:test'); const { equal } = require('node:assert'); const m = require('./m.cjs');\n";
  const adds = "test('adds', () => equal(m.add(1, 2), 3));\n";
  const files = {
    '.greenloop/build.yml': 'builds:\n  check: node --test-reporter=spec m.test.cjs\n',
    'm.cjs': 'exports.add = (a, b) => a + b;\n',
    'm.test.cjs': head + adds,
  };
  const script = [
    done(edit('m.cjs', 'a * b', 'a + b')),
    done(edit('m.cjs', 'a + b;', 'a + b;\nexports.neg = (a) => -a;')),
  ];
  const app = await autofixing({ files, script });
  await reaches(app, 'green');
  await saveAndBuild(app, { 'm.test.cjs': `${head}${adds}test('negates', () => equal(m.neg(1), -1));\n` });
  await needsYou(app, 'taskNewTest');
  await app.restart();
  await needsYou(app, 'taskNewTest');
  expect(app.model.requests).toEqual([]);

  app.save({ 'm.cjs': 'exports.add = (a, b) => a * b;\n' });
  expect((await app.waitFor('task.ended')).report).toMatchObject({ outcome: 'fixed', attempts: [{ total: 1 }] });
  await needsYou(app, 'taskNewTest');
  expect(app.notices).toMatchObject([{ kind: 'offer', builds: ['check'] }]);
  await app.call('autofix.retry', { build: 'check' });
  await reaches(app, 'green');
});

describe('after an agent’s turn', () => {
  async function afterTurn(files, script) {
    const app = await TestApp.open({ files, script });
    await expect.poll(() => app.job('check')?.run?.durationMs).toBeDefined();
    await app.call('chat.send', { ...(await app.call('chat.create', {})), text: 'Add the discount.' });
    await app.waitFor('turn.ended');
    await app.call('autofix.set', { enabled: true, warnings: false });
    return app;
  }

  test('its request comes with the problems that it caused, and taking its work back is suspect', async () => {
    const work = done(write(A, 'fine\ndiscount(BUG x);\n'));
    const app = await afterTurn(FINE, [work, done(write(A, 'fine\n')), MEND]);
    const { report } = await app.waitFor('task.ended');
    expect(app.model.requests[1].messages[0].text).toContain('```request.md\nAdd the discount.\n```');
    expect([verdicts(report), report.attempts[0].cheats]).toEqual([
      ['suspect', 'fixed'],
      [{ kind: 'workReverted', subject: A }],
    ]);
    expect(app.read(A)).toBe('fine\ndiscount(mended);\n');
  });

  test('it is not blamed for problems that were there before', async () => {
    const app = await afterTurn(BROKEN, [done(edit(A, 'one', 'discount')), MEND]);
    await app.waitFor('task.ended');
    expect(lastMessage(app)).not.toContain('Add the discount.');
  });
});

test.each([
  ['while its task runs', held()],
  ['after its task', GIVE_UP],
])('a suspect change is accepted with one request, %s', async (_, next) => {
  const cheat = '// @ts-ignore\nrun();\n';
  const app = await autofixing({ files: BROKEN, script: [done(write(A, cheat)), next] });
  const { changes } = (await app.waitFor('attempt.judged')).attempt;
  await expect.poll(() => app.model.requests).toHaveLength(2);
  if (next === GIVE_UP) await reaches(app, 'needsYou');
  expect(app.read(A)).toBe(BROKEN[A]);

  await app.call('autofix.accept', { changeSet: changes.id });
  await reaches(app, 'green');
  expect([app.read(A), app.view.autofix.suspects]).toEqual([cheat, { [changes.id]: 'accepted' }]);
  await expect(app.call('autofix.accept', { changeSet: changes.id })).rejects.toThrow('no longer');
});

test.each([
  ['is fixed', edit(A, 'BUG x;', 'mended'), 'fixed', 'one;\nmended;\n'],
  ['is undone with it', edit(A, 'one;', 'uno'), 'stuck', 'one;\nBUG x;\n'],
])('a build that formats the task’s file does not cancel the task, which %s', async (_, change, outcome, text) => {
  const checker = `${String(BROKEN['check.cjs'])}
    const text = fs.readFileSync('${A}', 'utf8');
    fs.writeFileSync('../formatted', text.replace(/;*\\n/g, ';\\n'));
    if (/[^;]\\n/.test(text)) fs.renameSync('../formatted', '${A}');`;
  const files = checkedProject({ [A]: 'one;\nBUG x;\n', 'check.cjs': checker });
  files['.greenloop/build.yml'] = 'builds:\n  check: node check.cjs --write\n';
  const app = await autofixing({ files, script: [done(change)], settings: { taskAttempts: 1 } });
  expect((await app.waitFor('task.ended')).report.outcome).toBe(outcome);
  expect(app.read(A)).toBe(text);
});

test('a cheat by a command goes back with the attempts under it, behind one card, and can then be retried', async () => {
  const cheat = `require('fs').writeFileSync('${A}', '// @ts-ignore\\nBUG added\\nBUG x\\n')`;
  const script = [done(edit(A, 'one', 'BUG added')), done(execute('node cheat.cjs'))];
  const app = await autofixing({ files: { ...BROKEN, 'cheat.cjs': cheat }, script });
  const { callId } = await app.waitFor('approval.requested');
  const chatId = app.view.chats[0].id;
  await app.call('chat.answer', { chatId, callId, answer: 'approve' });
  expect(verdicts((await app.waitFor('task.ended')).report)).toEqual(['regressed', 'suspect']);
  await needsYou(app, 'taskUndoWaiting');

  const cards = await app.logged('undo.requested');
  expect([cards.length, await app.logged('undo.done')]).toEqual([1, []]);
  await app.call('chat.answerUndo', { chatId, requestId: cards[0].requestId, undo: true });
  expect(app.read(A)).toBe(BROKEN[A]);
  await needsYou(app, 'taskSuspectCommand');
});

describe('other chats', () => {
  async function beside(script, mode = 'auto', files = BROKEN) {
    const app = await TestApp.open({ files, script });
    const { chatId } = await app.call('chat.create', {});
    await app.call('chat.setMode', { chatId, mode: mode as 'auto' });
    await app.call('chat.send', { chatId, text: 'Go on.' });
    await expect.poll(() => app.view.chats.some(({ activity }) => activity.kind === 'waitingForAnswer')).toBe(true);
    await app.call('autofix.set', { enabled: true, warnings: false });
    return { app, chatId };
  }
  const ASKS = { calls: [execute('node other.cjs')] };

  test('one that only waits for a card does not hold autofix up', async () => {
    const { app } = await beside([ASKS, MEND]);
    await reaches(app, 'green');
    expect(app.read(A)).toBe('one\nmended\n');
  });

  test('one that waits for its subtask does', async () => {
    const { app } = await beside([{ calls: [call('new_task', { mode: 'auto', message: 'Look.' })] }, ASKS]);
    await reaches(app, 'waitingForChat');
    expect(app.model.requests).toHaveLength(2);
  });

  test('one that waits halfway through its edits does, also after a restart', async () => {
    const { app } = await beside([{ calls: [edit(A, 'one', 'uno'), ...ASKS.calls] }]);
    await app.restart();
    await reaches(app, 'waitingForChat');
    expect(app.model.requests).toHaveLength(1);
  });

  test('what a forbidden write in Plan broke is not taken while its undo waits', async () => {
    const files = { ...FINE, 'other.cjs': "require('fs').writeFileSync('src/b.ts', 'BUG y')" };
    const { app, chatId } = await beside([ASKS, { text: 'Sorry.' }], 'plan', files);
    const { callId } = await app.waitFor('approval.requested');
    await app.call('chat.answer', { chatId, callId, answer: 'approve' });
    const { requestId } = await app.waitFor('undo.requested');
    await app.expectStates({ check: 'failed' });
    await needsYou(app, 'taskUndoWaiting');
    await app.call('chat.answerUndo', { chatId, requestId, undo: true });
    await reaches(app, 'green');
    expect([existsSync(path.join(app.root, 'src/b.ts')), app.view.chats.length]).toEqual([false, 1]);
  });
});

test('a started deploy entry keeps running through every verdict, and restarts only once the fix is green', async () => {
  const files = checkedProject(
    { [A]: 'fine\n', 'serve.cjs': 'setInterval(() => {}, 1000);' },
    'deploy:\n  web: node serve.cjs\n',
  );
  const last = held(done(edit(A, 'BUG y', 'b')));
  const script = [
    done(write(A, '// @ts-ignore\nrun();\n')),
    done(edit(A, 'one', 'BUG z')),
    done(edit(A, 'BUG z', 'one'), edit(A, 'BUG x', 'a')),
    last,
  ];
  const app = await autofixing({ files, script });
  await reaches(app, 'green');
  await app.call('job.run', { kind: 'deploy', name: 'web' });
  app.save({ [A]: 'one\nBUG x\nBUG y\n' });
  await expect.poll(() => app.model.requests).toHaveLength(4);
  expect([app.runCount('web'), app.job('web')?.state]).toEqual([1, 'ready']);
  last.release();
  expect(verdicts((await app.waitFor('task.ended')).report)).toEqual(['suspect', 'regressed', 'progress', 'fixed']);
  await expect.poll(() => app.runCount('web')).toBe(2);
});
