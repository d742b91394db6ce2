import { existsSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { checkedProject } from '#e2e/support/bug-checker.ts';
import { chatting } from '#e2e/support/chatting.ts';
import { call, done, edit, execute, held, write } from '#e2e/support/replies.ts';
import { TestApp } from '#e2e/support/test-app.ts';

const newTask = (mode) => ({ calls: [call('new_task', { mode, message: 'Do the part' })] });
const exists = (app, file) => existsSync(path.join(app.root, file));

describe('entering Plan', () => {
  test.for(['itself', 'its subtask'])('stops the command that %s is running', async (who) => {
    const script = [{ calls: [execute('node hang.cjs')] }, { text: 'Stopped.' }];
    const { app, chatId, waitFor, summary } = await chatting(
      who === 'itself' ? script : [newTask('full'), ...script, { text: 'Fine.' }],
      { mode: 'full', files: { 'hang.cjs': 'console.log("up"); setInterval(() => {}, 1000)' } },
    );
    const runner = who === 'itself' ? chatId : (await waitFor('card.opened')).card.chatId;
    await expect.poll(async () => (await app.call('chat.load', { chatId: runner })).draft.output).toContain('up');
    await app.call('chat.setMode', { chatId, mode: 'plan' });
    await expect.poll(() => summary(runner).mode).toBe('plan');
    expect(await waitFor('tool.finished', 1, runner)).toMatchObject({
      status: 'interrupted',
      output: expect.stringContaining('Plan mode'),
    });
    expect((await waitFor('turn.ended')).ending.kind).toBe('replied');
  });

  test('cancels the autofix task in that chat', async () => {
    const reply = held(done(edit('src/a.ts', 'BUG ', '')));
    const app = await TestApp.open({ files: checkedProject({ 'src/a.ts': 'BUG one\n' }), script: [reply] });
    await app.call('autofix.set', { enabled: true, warnings: false });
    await expect.poll(() => app.model.requests.length).toBe(1);
    await app.call('chat.setMode', { chatId: app.view.chats[0].id, mode: 'plan' });
    reply.release();
    expect((await app.waitFor('task.ended')).report.outcome).toBe('cancelled');
    expect(app.read('src/a.ts')).toBe('BUG one\n');
  });
});

test('"Keep planning" means Plan, also if the mode was changed under the card', async () => {
  const plan = { calls: [call('write_plan', { plan: 'Do it.', steps: ['Do it'] })] };
  const { app, chatId, waitFor } = await chatting([plan, { calls: [write('b.txt', 'x')] }, { text: 'No.' }], {
    mode: 'plan',
  });
  const { callId } = await waitFor('card.opened');
  await app.call('chat.setMode', { chatId, mode: 'full' });
  await app.call('chat.answerCard', { chatId, callId, answer: { kind: 'keepPlanning', feedback: 'More' } });
  await waitFor('turn.ended');
  expect(exists(app, 'b.txt')).toBe(false);
});

test('a read-only subtask of a chat in Manual stays read-only', async () => {
  const tries = { calls: [call('switch_mode', { mode: 'manual', reason: 'Please' }), write('b.txt', 'x')] };
  const { waitFor, logged } = await chatting([newTask('plan'), tries, { text: 'No.' }, done()], { mode: 'manual' });
  const child = (await waitFor('card.opened')).card.chatId;
  await waitFor('turn.ended');
  expect(await logged('tool.finished', child)).toMatchObject([{ status: 'error' }, { status: 'refused' }]);
});

test.skipIf(process.platform === 'win32')('in Plan, what no checkpoint could undo is refused', async () => {
  const commands = [
    'echo x > dist/out.js',
    'rm deep/cache/a',
    'touch node_modules/a/index.js',
    'git commit -am x',
    'git -C . checkout other',
    'env git stash',
    'git branch new',
    'npm install left-pad',
  ];
  const { waitFor, logged } = await chatting(
    [{ calls: [...commands, 'git stash list && git branch -a'].map(execute) }],
    {
      mode: 'plan',
      files: { '.gitignore': 'dist/\n', 'dist/out.js': '', 'deep/.gitignore': 'cache\n', 'deep/cache/a': 'mine' },
    },
  );
  await waitFor('approval.requested');
  expect((await logged('tool.finished')).map(({ status }) => status)).toEqual(commands.map(() => 'refused'));
});

test.skipIf(process.platform === 'win32')('in Plan, a child does not outlive its command', async () => {
  const { app, chatId, waitFor } = await chatting(
    [{ calls: [execute('nohup node linger.cjs >/dev/null 2>&1 & echo "pid $!"')] }, { text: 'Done.' }],
    { mode: 'plan', files: { 'linger.cjs': 'setInterval(() => {}, 1000)' } },
  );
  const { callId } = await waitFor('approval.requested');
  await app.call('chat.answer', { chatId, callId, answer: 'approve' });
  const pid = Number(/pid (\d+)/.exec((await waitFor('tool.finished')).output)[1]);
  await expect.poll(() => Promise.try(() => process.kill(pid, 0)).catch(({ code }) => code)).toBe('ESRCH');
});
