import { existsSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { checkedProject } from '#e2e/support/bug-checker.ts';
import { runCli } from '#e2e/support/cli.ts';
import { temporaryProject } from '#e2e/support/project.ts';
import { call, done, edit, execute, held, write } from '#e2e/support/replies.ts';
import { TestApp } from '#e2e/support/test-app.ts';
import { treeOf } from '#e2e/support/tree.ts';
import { startScriptedModel } from '../model/scripted-model.ts';

const FILES = { 'src/a.ts': 'one\ntwo\n', 'src/b.ts': 'keep\n' };
const PLAN = { spec: '# Spec\nSay uno.', plan: '# Plan\nReplace one.', steps: ['1. Edit a.ts', 'Check it'] };
const writePlan = (more = {}) => ({ calls: [call('write_plan', { ...PLAN, ...more })] });
const ask = (...questions) => call('ask_followup_question', { questions });

async function planning(script, { mode = 'plan', files = FILES } = {}) {
  const app = await TestApp.open({ files, script });
  const { chatId } = await app.call('chat.create', { mode });
  await app.call('chat.send', { chatId, text: 'Translate the numbers' });
  const answer = async (nth, given) => {
    const { callId } = await app.waitFor('card.opened', nth);
    await app.call('chat.answerCard', { chatId, callId, answer: given });
  };
  const editPlan = async (text) => {
    const { version } = await app.call('plan.read', { chatId, document: 'plan' });
    await app.call('plan.save', { chatId, document: 'plan', text, version });
  };
  const outputs = async () => (await app.logged('tool.finished', chatId)).map(({ output }) => output);
  return { app, chatId, answer, editPlan, outputs };
}

describe('a plan', () => {
  test('is revised, edited by the user, survives a restart, and starts in Auto', async () => {
    const steps = [{ text: 'Edit a.ts', status: 'completed' }, 'Check it'];
    const { app, answer, editPlan, outputs } = await planning([
      writePlan(),
      writePlan({ spec: undefined, plan: '# Plan\nReplace both.' }),
      done(edit('src/a.ts', 'one', 'uno'), call('update_steps', { steps })),
    ]);
    expect((await app.waitFor('card.opened')).card).toEqual({ kind: 'plan', steps: ['Edit a.ts', 'Check it'] });
    await answer(1, { kind: 'keepPlanning', feedback: 'Do both' });
    await app.waitFor('card.opened', 2);
    await editPlan('# План\nТолько первое.');
    await app.restart();
    expect(app.view.chats[0]).toMatchObject({ mode: 'plan', activity: { kind: 'waitingForAnswer' } });
    await answer(2, { kind: 'start', mode: 'auto' });

    expect((await app.waitFor('turn.ended')).ending.kind).toBe('completed');
    expect(await outputs()).toMatchObject(
      [/Do both/, /Approved[^]*Только первое/, /./, /1 of 2/, /./].map((pattern) => expect.stringMatching(pattern)),
    );
    const [first, , last] = app.model.requests;
    expect(first.tools).toContain('write_plan');
    expect(first.tools).not.toContain('apply_diff');
    expect(last.tools).toContain('apply_diff');
    expect(last.tools).not.toContain('write_plan');
    expect(last.system).toMatch(/Say uno[^]*Только первое/);
    expect(last.system).not.toMatch(/Plan mode|Replace both/);
    expect(app.view.chats[0]).toMatchObject({
      mode: 'auto',
      plan: { steps: [{ status: 'done' }, { status: 'pending' }] },
    });
    expect(app.read('src/a.ts')).toBe('uno\ntwo\n');
  });

  test('does not overwrite what the user typed while the model was thinking, nor they the newer plan', async () => {
    const revision = held(writePlan({ plan: 'Stale.' }));
    const { app, chatId, answer, editPlan, outputs } = await planning([writePlan(), revision, { text: 'Seen.' }]);
    await answer(1, { kind: 'keepPlanning', feedback: 'Shorter' });
    await expect.poll(() => app.model.requests.length).toBe(2);
    const { version } = await app.call('plan.read', { chatId, document: 'plan' });
    const draft = async () => (await app.call('chat.load', { chatId })).draft.text;
    await expect.poll(draft).toBe('Thinking.');
    await editPlan('Mine.');
    expect(await draft()).toBe('Thinking.');
    revision.release();
    await app.waitFor('turn.ended');
    expect((await outputs()).at(-1)).toMatch(/Not saved[^]*Mine\./);
    await expect(app.call('plan.save', { chatId, document: 'plan', text: 'Old.', version })).rejects.toThrow(
      'rewritten',
    );
    expect((await app.call('plan.read', { chatId, document: 'plan' })).text).toBe('Mine.');
  });

  test('that is unfit goes back with the reason, and opens no card', async () => {
    const many = Array.from({ length: 30 }, (_, index) => `Option ${index}`);
    const faults = [
      [call('write_plan', { ...PLAN, steps: [] }), /no steps/],
      [call('write_plan', { steps: ['A'] }), /plan is empty/],
      [call('write_plan', { ...PLAN, steps: ['A', 'x'.repeat(5000)] }), /Step 2 has 5000 characters/],
      [call('write_plan', { ...PLAN, steps: [' '] }), /Step 1 is empty/],
      [ask({ question: 'Which?', options: many }), /30 options/],
      [ask(), /from 1 to 10 questions/],
    ];
    const { app, outputs } = await planning([{ calls: faults.map(([made]) => made) }, { text: 'Sorry.' }]);
    await app.waitFor('turn.ended');
    expect(await outputs()).toEqual(faults.map(([, reason]) => expect.stringMatching(reason)));
    expect(await app.logged('card.opened')).toEqual([]);
    expect(app.view.chats[0].plan).toBeUndefined();
  });

  test('takes no calls along that were made before its answer', async () => {
    const second = ask({ question: 'And?', options: [] });
    const { app, answer, outputs } = await planning([
      done(call('write_plan', PLAN), second, write('early.txt', 'x')),
      { text: 'Going on.' },
    ]);
    await expect(answer(1, { kind: 'consent', yes: true })).rejects.toThrow('does not fit');
    await answer(1, { kind: 'start', mode: 'full' });
    expect((await app.waitFor('turn.ended')).ending.kind).toBe('replied');
    expect((await outputs()).slice(1)).toEqual(Array(3).fill(expect.stringContaining("before the user's answer")));
    expect(existsSync(path.join(app.root, 'early.txt'))).toBe(false);
    expect(app.view.chats[0].mode).toBe('full');
  });

  test('is printed by the command line, which starts nothing', async () => {
    const root = temporaryProject(FILES);
    const before = treeOf(root);
    const model = await startScriptedModel([
      { calls: [ask({ question: 'Which?', options: ['A'] })] },
      done(call('write_plan', PLAN), write('x', 'x')),
    ]);
    const result = await runCli(['run', root, '--mode', 'plan', '--prompt', 'Translate'], { env: model.env() });
    await model.close();
    expect(result).toMatchObject({
      exitCode: 0,
      stdout: '# Spec\nSay uno.\n\n# Plan\nReplace one.\n\n1. Edit a.ts\n2. Check it\n',
    });
    expect(model.requests.map(({ messages }) => messages.at(-1).text)).toEqual([
      'Translate',
      expect.stringContaining('Let the agent decide'),
    ]);
    expect(treeOf(root)).toEqual(before);
  });
});

test('Flow is on in a folder with code, until the user says otherwise', async () => {
  const { app, chatId } = await planning([{ text: 'One.' }, { text: 'Two.' }]);
  await app.waitFor('turn.ended');
  await expect.poll(() => app.view.flow).toBe(true);
  await app.call('chat.send', { chatId, text: 'Again' });
  await app.waitFor('turn.ended', 2);
  await app.call('project.setFlow', { flow: false });
  app.model.push({ text: 'Three.' });
  await app.call('chat.send', { chatId, text: 'And again' });
  await app.waitFor('turn.ended', 3);
  expect(app.model.requests.slice(1).map(({ system }) => system.includes('one question at a time'))).toEqual([
    true,
    false,
  ]);

  const notes = await TestApp.open({ files: { 'notes.md': 'Words' } });
  await notes.app.projects.all[0].watch.started;
  expect((await notes.app.call('app.snapshot', {})).projects[0].flow).toBe(false);
});

describe('until execution starts', () => {
  test.skipIf(process.platform === 'win32').for(['plan', 'full', 'unrestricted'])(
    'no way of writing changes the project, coming from %s',
    async (mode) => {
      const commands = [
        'sed -i.bak s/one/uno/ src/a.ts',
        'cat > new.txt <<EOF\nhello\nEOF',
        'mv src/b.ts src/c.ts',
        `node -e "fs.writeFileSync('src/a.ts', '')"`,
      ];
      const app = await TestApp.open({
        files: {
          ...FILES,
          '.greenloop/build.yml': 'builds:\n  gen:\n    command: date > made.txt\n    manual: true\n',
        },
        script: [
          { calls: [call('switch_mode', { mode: 'plan', reason: 'It is big.' })] },
          {
            calls: [
              write('new.txt', 'x'),
              edit('src/a.ts', 'one', 'uno'),
              execute('rm -rf src'),
              call('switch_mode', { mode: 'full', reason: 'Please' }),
            ],
          },
          { calls: [...commands.map(execute), call('run_builds', { builds: ['gen'] })] },
          { calls: [call('new_task', { mode: 'unrestricted', message: 'Write it' })] },
          {
            calls: [
              write('sub.txt', 'x'),
              call('switch_mode', { mode: 'auto', reason: 'Please' }),
              execute('touch sub.txt'),
            ],
          },
          { text: 'I could not.' },
          writePlan(),
        ],
      });
      const before = treeOf(app.root);
      const asked = [];
      const undos = [];
      const answerWhenPaused = async (chatId, requestId) => {
        await expect.poll(() => app.view.chats.find(({ id }) => id === chatId).activity.kind).toBe('waitingForAnswer');
        await app.call('chat.answerUndo', { chatId, requestId, undo: true });
      };
      // A user who says yes to everything.
      app.app.subscribe(({ type, chatId, entry }) => {
        const event = type === 'chat.appended' ? entry.event : {};
        if (event.type === 'approval.requested')
          asked.push(app.call('chat.answer', { chatId, callId: event.callId, answer: 'approve' }));
        if (event.type === 'undo.requested') undos.push(answerWhenPaused(chatId, event.requestId));
      });
      const { chatId } = await app.call('chat.create', { mode });
      await app.call('chat.send', { chatId, text: 'Go' });
      await expect
        .poll(async () => (await app.logged('card.opened', chatId)).at(-1)?.card.kind, { timeout: 60_000 })
        .toBe('plan');
      await Promise.all([...asked, ...undos]);
      expect(treeOf(app.root)).toEqual(before);
      expect(asked).toHaveLength(commands.length + 2);
      expect(await app.logged('writes.forbidden', chatId)).toHaveLength(commands.length + 1);
      expect(app.view.chats.map((chat) => chat.mode)).toEqual(['plan', 'plan']);
    },
  );

  test('an edit that waited for the lease is refused if the chat has entered Plan meanwhile', async () => {
    const holder = held();
    const { app } = await planning(
      [{ calls: [write('first.txt', 'x')] }, holder, done(write('late.txt', 'x')), { text: 'No.' }],
      { mode: 'auto' },
    );
    await expect.poll(() => app.model.requests.length).toBe(2);
    const { chatId } = await app.call('chat.create', {});
    await app.call('chat.send', { chatId, text: 'Write' });
    await expect.poll(() => app.view.chats.find(({ id }) => id === chatId).activity.kind).toBe('waitingForLease');
    await app.call('chat.setMode', { chatId, mode: 'plan' });
    holder.release();
    await expect.poll(() => app.logged('turn.ended', chatId)).toHaveLength(1);
    expect(existsSync(path.join(app.root, 'late.txt'))).toBe(false);
  });
});

test('autofix takes over what the plan left red, and knows the plan', async () => {
  const { app, answer, editPlan } = await planning(
    [writePlan(), done(edit('src/a.ts', 'one', 'uno BUG typo')), done(edit('src/a.ts', ' BUG typo', ''))],
    { files: checkedProject(FILES) },
  );
  await app.call('autofix.set', { enabled: true, warnings: false });
  await app.waitFor('card.opened');
  await editPlan('Use Spanish numerals.');
  await answer(1, { kind: 'start', mode: 'auto' });
  expect((await app.waitFor('task.ended')).report.outcome).toBe('fixed');
  expect(app.model.requests.at(-1).messages[0].text).toContain('Use Spanish numerals.');
  expect(app.read('src/a.ts')).toBe('uno\ntwo\n');
});
