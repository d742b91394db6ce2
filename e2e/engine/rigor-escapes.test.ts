import { existsSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { checkedProject } from '#e2e/support/bug-checker.ts';
import { FakeAgent } from '#e2e/support/fake-agent.ts';
import { temporaryProject } from '#e2e/support/project.ts';
import { call, edit, write } from '#e2e/support/replies.ts';
import { COMPLETE, prefers, REVIEW, textOf } from '#e2e/support/rigor.ts';
import { rigorChat } from '#e2e/support/rigor-chat.ts';

const FIX = edit('a.txt', 'teh', 'the');
const DONE = { text: 'Done.' };
const STAGES_LEFT = { kind: 'limit', failure: { code: 'rigorStagesLeft' } };
const SEARCHED = [
  call('rigor_domains', { domains: ['Spelling'] }),
  call('rigor_find_skills', { domain: 'Spelling', query: 'typo' }),
];
const PREPARED = [
  ...SEARCHED,
  call('rigor_reference', { none_found: 'The project' }),
  call('rigor_brief', { result: 'No typo', conditions: 'Fix the typo', checks: 'Read it' }),
];
const bridged = ({ name, input }) => ({ tool: name, input });
const onAgent = (agent) => ({ agent: 'command' as const, command: agent.command });

test('a build that waits for a yes to its changed command is not green', async () => {
  const chat = await rigorChat('light', {
    mode: 'unrestricted',
    files: checkedProject({ 'a.txt': 'teh cat\n', 'src/a.ts': 'BUG x\n' }),
    moves: [FIX, edit('.greenloop/build.yml', 'check.cjs', 'check.cjs --quiet'), REVIEW, COMPLETE, DONE],
    critics: [prefers('the cat')],
  });
  await chat.send('Fix the typo');
  expect(await chat.ending()).toEqual(STAGES_LEFT);
  expect((await chat.results())[3]).toMatch(/^Refused.*check: not run.*Next: .*"blocked":true/s);
});

test('a build that was stopped is run again before the task can be complete', async () => {
  const gate = path.join(temporaryProject(), 'go');
  const chat = await rigorChat('light', {
    files: {
      'a.txt': 'the cat\n',
      'wait.cjs': `setInterval(() => require('fs').existsSync(${JSON.stringify(gate)}) && process.exit(1), 20)`,
      '.greenloop/build.yml': 'builds:\n  check:\n    command: node wait.cjs\n',
    },
    moves: [call('rigor_review', { answer: 'No typo.' }), COMPLETE, DONE],
    critics: [prefers('No typo.')],
  });
  await chat.app.expectStates({ check: 'running' });
  await chat.app.call('job.stop', { kind: 'build', name: 'check' });
  await chat.app.expectStates({ check: 'idle' });
  chat.app.save({ [path.relative(chat.app.root, gate)]: '' });
  await chat.send('Fix the typo');
  expect(await chat.ending()).toEqual(STAGES_LEFT);
  expect((await chat.results())[1]).toMatch(/^Refused.*check: failed/s);
});

test("an agent's write before the brief cannot outlast the review behind an unanswered card", async () => {
  const agent = new FakeAgent(temporaryProject(), {
    prompts: [
      [
        { sneak: 'early.txt', text: 'x' },
        ...PREPARED.map(bridged),
        { edit: 'a.txt', text: 'the cat\n' },
        ...[REVIEW, COMPLETE].map(bridged),
      ],
    ],
  });
  let seenByThen;
  const chat = await rigorChat('full', {
    critics: [
      (request) => {
        seenByThen = existsSync(path.join(chat.app.root, 'early.txt'));
        return prefers('the cat')(request);
      },
    ],
  });
  const { app, chatId } = chat;
  const criticModel = { provider: 'openai-compatible', name: 'scripted', baseUrl: app.model.baseUrl } as const;
  await app.call('settings.update', { criticModel });
  await app.call('chat.configure', { chatId, engine: onAgent(agent) });
  await chat.send('Fix the typo');
  await expect.poll(async () => (await app.logged('note', chatId)).length + chat.criticRequests().length).toBe(1);
  const [{ requestId }] = await app.logged('undo.requested', chatId);
  await app.call('chat.answerUndo', { chatId, requestId, undo: true });
  expect([(await chat.ending()).kind, seenByThen]).toEqual(['completed', false]);
});

test('a saved rule does not let an external critic look at the disk, which holds the newer version', async () => {
  const look = { request: 'fs/read_text_file', params: { path: 'a.txt' } };
  const review = { tool: 'submit_review', input: { review_id: 'REVIEW_ID', summary: 'Good.', findings: [] } };
  const critic = new FakeAgent(temporaryProject(), { prompts: [[look, review]] });
  const { app, chatId, ...chat } = await rigorChat('light', {
    mode: 'manual',
    settings: { criticModel: onAgent(critic) },
    moves: [call('read_file', { path: 'a.txt' }), call('rigor_review', { answer: 'No typo.' }), COMPLETE],
  });
  await chat.send('Fix the typo');
  const { callId } = await app.waitFor('approval.requested');
  await app.call('chat.answer', { chatId, callId, answer: 'always' });
  // The user reads the answer that was reviewed, whatever the last call says.
  expect(await chat.ending()).toEqual({ kind: 'completed', result: 'Done.\n\nNo typo.' });
  expect(critic.saw('fs/read_text_file')).toMatchObject([{ error: expect.stringContaining('read_version') }]);
});

test('a subtask is not sent to a tool that only its parent has', async () => {
  const chat = await rigorChat('full', {
    moves: [call('new_task', { mode: 'full', message: 'Fix it' }), write('b.txt', 'b'), DONE, DONE],
  });
  await chat.send('Fix the typo');
  await chat.ending();
  expect(chat.app.model.requests[2].messages.at(-1).text).toMatch(/until the brief.*Next: call attempt_completion/);
  expect(textOf(chat.app.model.requests[2])).not.toContain('rigor_domains');
});

test('a reference that cannot be used names the next call, and a message with no words has none to quote', async () => {
  const chat = await rigorChat('full', {
    moves: [...SEARCHED, call('rigor_reference', { url: 'no address' }), ...PREPARED.slice(2), DONE],
  });
  await chat.send('???');
  await chat.ending();
  expect((await chat.results()).slice(2)).toEqual([
    expect.stringMatching(/^Refused.*Next: .*none_found/s),
    expect.anything(),
    expect.stringMatching(/^The brief is accepted/),
  ]);
});

test("a try at leaving the user's Plan mode does not turn a reply into a failure", async () => {
  const moves = [call('switch_mode', { mode: 'auto', reason: 'To edit' }), { text: 'Which typo?' }];
  const chat = await rigorChat('light', { mode: 'plan', moves });
  await chat.send('Fix the typo');
  expect(await chat.ending()).toEqual({ kind: 'replied' });
});

test('no version is restored in Plan mode, even if the user turns to it during the review', async () => {
  const toPlan = (request) => {
    void chat.app.call('chat.setMode', { chatId: chat.chatId, mode: 'plan' });
    return prefers('the cat')(request);
  };
  const chat = await rigorChat('light', {
    moves: [FIX, REVIEW, edit('a.txt', 'cat', 'rat'), REVIEW, REVIEW, DONE],
    critics: [prefers('the cat'), toPlan, prefers('the cat')],
  });
  await chat.send('Fix the typo');
  expect(await chat.ending()).toEqual(STAGES_LEFT);
  const refused = expect.stringMatching(/^Refused.*Plan mode.*Next: /);
  expect([(await chat.results()).slice(3), chat.app.read('a.txt')]).toEqual([[refused, refused], 'the rat\n']);
});
