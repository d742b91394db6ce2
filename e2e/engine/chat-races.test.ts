import { expect, test } from 'vitest';
import { chatting } from '#e2e/support/chatting.ts';
import { call, done, edit, execute, write } from '#e2e/support/replies.ts';
import { FailureError } from '#shared/domain/failure.ts';

const chatOf = (app, chatId) => app.app.projects.all[0].chats.get(chatId);
const question = { calls: [call('ask_followup_question', { questions: [{ question: 'Which?' }] })] };

test('a Stop at the moment when the turn pauses ends it', async () => {
  const { app, chatId, waitFor } = await chatting([question]);
  const chat = chatOf(app, chatId);
  const off = chat.changed.on(() => {
    if (chat.summary.activity.kind !== 'waitingForAnswer') return;
    off();
    void chat.stop();
  });
  expect((await waitFor('turn.ended')).ending.kind).toBe('stopped');
});

test('a plan cannot be started once Stop has been pressed', async () => {
  const plan = { calls: [call('write_plan', { plan: 'Do it.', steps: ['Do it'] })] };
  const { app, chatId, waitFor } = await chatting([plan], { mode: 'plan' });
  const { callId } = await waitFor('card.opened');
  const chat = chatOf(app, chatId);
  const stopped = chat.stop();
  expect(() => chat.answerCard(callId, { kind: 'start', mode: 'full' })).toThrow(new FailureError('cardClosed'));
  await stopped;
  expect(chat.mode).toBe('plan');
});

test('a subtask that has changed nothing holds up no other chat while it waits for the user', async () => {
  const { app, waitFor, summary } = await chatting(
    [
      { calls: [call('new_task', { mode: 'full', message: 'Look' })] },
      { calls: [execute('node -v')] },
      question,
      done(write('b.txt', 'x')),
    ],
    { mode: 'full' },
  );
  const child = (await waitFor('card.opened')).card.chatId;
  await expect.poll(() => summary(child).activity.kind).toBe('waitingForAnswer');
  const { chatId } = await app.call('chat.create', {});
  await app.call('chat.send', { chatId, text: 'Write' });
  expect((await waitFor('turn.ended', 1, chatId)).ending.kind).toBe('completed');
});

test('quitting lets an undo finish, and keeps a late message for the next start', async () => {
  const { app, chatId, waitFor, logged } = await chatting([done(edit('a.txt', 'one', 'uno')), { text: 'Here.' }]);
  const { changes } = await waitFor('turn.ended');
  const chat = chatOf(app, chatId);
  const undone = chat.undo(changes.id);
  const closed = chat.dispose();
  chat.send({ text: 'Late' });
  await Promise.all([undone, closed, app.restart()]);
  expect(await logged('undo.done')).toHaveLength(1);
  expect((await waitFor('turn.ended', 2)).ending.kind).toBe('replied');
});

test('a flood of calls in one reply is answered in full, and only its start is run', async () => {
  const calls = Array.from({ length: 300 }, (_, at) => call('update_steps', { steps: [`Step ${at}`] }));
  const { waitFor, logged } = await chatting([{ calls }, { text: 'Sorry.' }]);
  expect((await waitFor('turn.ended')).ending.kind).toBe('replied');
  expect(await logged('tool.started')).toHaveLength(100);
  expect((await logged('tool.finished')).at(-1).output).toContain('at most 100 calls');
});
