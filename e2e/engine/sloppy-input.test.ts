import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { chatting } from '#e2e/support/chatting.ts';
import { call } from '#e2e/support/replies.ts';

test('input whose meaning is plain is taken, and other input is answered with the shape of the parameters', async () => {
  const calls = [
    call('apply_diff', { path: 'a.txt', edits: '[{"search": "one", "replace": "two"}]' }),
    call('apply_diff', { path: 'a.txt', edits: { search: 'two', replace: 'three' } }),
    call('update_steps', { steps: '1. Look\n2. Mend' }),
    call('update_steps', { steps: [{ content: 'Look', status: 'Completed' }, { step: 'Mend' }] }),
    call('apply_diff', { path: 'a.txt', diff: '-three\n+four' }),
    call('write_to_file', { path: 'a.txt', content: { a: 1 } }),
    call('ask_followup_question', { question: 'Which?', options: [{ label: 'A', description: 'the first' }, 2] }),
  ];
  const { app, waitFor, logged, summary } = await chatting([{ calls }]);
  expect((await waitFor('card.opened')).card.questions).toEqual([
    { question: 'Which?', options: ['A: the first', '2'], multiple: false },
  ]);
  const results = await logged('tool.finished');
  expect(results.map(({ status }) => status)).toEqual(['ok', 'ok', 'ok', 'ok', 'error', 'error']);
  expect(results[4].output).toContain('{path: string, edits: [{search: string, replace: string}]}');
  expect(app.read('a.txt')).toBe('three\n');
  expect(summary().plan.steps).toEqual([
    { text: 'Look', status: 'done' },
    { text: 'Mend', status: 'pending' },
  ]);
});

test('a plan may give its steps as objects in a string', async () => {
  const steps = JSON.stringify([{ title: 'Look' }, { text: 'Mend', status: 'pending' }]);
  const { waitFor } = await chatting([{ calls: [call('write_plan', { plan: 'Do it.', steps })] }], { mode: 'plan' });
  expect((await waitFor('card.opened')).card.steps).toEqual(['Look', 'Mend']);
});

test("any tool's result that is too long loses its middle, and is kept whole", async () => {
  const questions = [{ question: 'What?' }];
  const { app, chatId, waitFor } = await chatting([{ calls: [call('ask_followup_question', { questions })] }, {}]);
  const { callId } = await waitFor('card.opened');
  const long = 'word '.repeat(19_000).trim();
  await app.call('chat.answerCard', { chatId, callId, answer: { kind: 'answers', answers: [[long]] } });
  const file = /the whole output is in (.+) …\]/.exec((await waitFor('tool.finished')).output)?.[1];
  expect(readFileSync(file, 'utf8').endsWith(long)).toBe(true);
});
