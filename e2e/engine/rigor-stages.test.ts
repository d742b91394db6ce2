import { existsSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { call, edit, execute, write } from '#e2e/support/replies.ts';
import { COMPLETE, png, prefers, REVIEW, textOf } from '#e2e/support/rigor.ts';
import { rigorChat } from '#e2e/support/rigor-chat.ts';
import { browserEnvironment, webSite } from '#e2e/support/web-site.ts';

const TASK = 'Fix the typo. Do not touch the cat.';
const DOMAINS = call('rigor_domains', { domains: ['Spelling'] });
const SEARCH = call('rigor_find_skills', { domain: 'spelling', query: 'typo' });
const NO_REFERENCE = call('rigor_reference', { none_found: 'The project has one file.' });
const brief = (...conditions) => call('rigor_brief', { result: 'No typo', conditions, checks: 'Read it' });
const FIX = edit('a.txt', 'teh', 'the');
const STAGES_LEFT = { kind: 'limit', failure: { code: 'rigorStagesLeft' } };

test('each call out of turn is refused with the call that comes next, and changes nothing', async () => {
  const steps = [
    [FIX, /no change to a file until the brief.*Next: .*rigor_domains \{/],
    [COMPLETE, /^Refused: the task is not complete.*rigor_domains \{/],
    [SEARCH, /^Refused.*rigor_domains \{/],
    [call('rigor_domains', { domains: ['<FIELD>'] }), /the blank from the example/],
    [DOMAINS, /^Recorded.*rigor_find_skills \{"domain":"Spelling"/s],
    [call('rigor_skip_skills', { domain: 'Spelling', reason: 'No time' }), /^Refused: you have not searched/],
    [call('rigor_install_skill', { id: '../x' }), /^Refused: no search has found/],
    [NO_REFERENCE, /^Refused.*rigor_find_skills \{/],
    [SEARCH, /trusts no source.*None found.*rigor_reference \{/s],
    [brief('Fix the typo.'), /^Refused.*rigor_reference \{/],
    [call('rigor_reference', { file: 'gone.txt' }), /^Refused: gone.txt does not exist.*rigor_reference \{/],
    [call('rigor_reference', { file: 'a.txt', url: null }), /Lines: 1\. Words: 2\..*rigor_criteria \{/s],
    [REVIEW, /^Refused.*rigor_criteria \{/],
    [call('rigor_criteria', { criteria: '["One line"]' }), /rigor_brief \{/],
    [brief('Correct the misspelling'), /^Refused: the user did not write.*Do not touch the cat.*rigor_brief \{/s],
    [brief('touch the cat'), /^Refused: the user did not write "touch the cat"/],
    [write('b.txt', 'b'), /until the brief is accepted/],
    [brief('Do not touch the cat.'), /^The brief is accepted.*rigor_review/s],
    [brief('Fix the typo.'), /^Refused/],
    [REVIEW, /^Refused: no file has changed/],
    [FIX, /a\.txt/],
    [COMPLETE, /^Refused.*rigor_review/],
    [REVIEW, /No findings.*attempt_completion/s],
    [COMPLETE, /^Reported/],
  ];
  const chat = await rigorChat('full', { moves: steps.map(([move]) => move), critics: [prefers('the cat')] });
  await chat.send(TASK);
  expect((await chat.ending()).kind).toBe('completed');
  expect(await chat.results()).toEqual(steps.map(([, result]) => expect.stringMatching(result)));
  expect(existsSync(path.join(chat.app.root, 'b.txt'))).toBe(false);
  expect(textOf(chat.criticRequests()[0])).toContain('1. Do not touch the cat.\n2. One line\n3. Read it');
  const worker = chat.app.model.requests.filter(({ tools }) => tools.includes('rigor_brief'));
  expect(new Set(worker.map(({ system, tools }) => system + tools.join())).size).toBe(1);

  const [task] = await chat.app.call('rigor.journal', { chatId: chat.chatId });
  expect(task.timeline.map(({ entry }) => entry.kind).join()).toBe(
    'domains,search,reference,criteria,brief,review,ended',
  );
  const { usage } = chat.app.view.chats.find(({ id }) => id === chat.chatId);
  expect(task.timeline.reduce((sum, { tokens }) => sum + tokens, 0)).toBe(usage.inputTokens + usage.outputTokens);
  expect(usage.requests).toBe(chat.app.model.requests.length);
});

test('before the brief a subtask cannot write, and what a command writes is taken back', async () => {
  const chat = await rigorChat('full', {
    files: { 'a.txt': 'teh cat\n', 'w.cjs': 'require("fs").writeFileSync("a.txt", "x")' },
    moves: [
      call('new_task', { mode: 'full', message: 'Fix it' }),
      FIX,
      { text: 'Could not.' },
      execute('node w.cjs'),
      { text: 'Done!' },
    ],
  });
  await chat.send(TASK);
  await expect.poll(() => chat.app.logged('undo.requested', chat.chatId)).toHaveLength(1);
  const [{ requestId }] = await chat.app.logged('undo.requested', chat.chatId);
  await chat.app.call('chat.answerUndo', { chatId: chat.chatId, requestId, undo: true });
  expect(await chat.ending()).toEqual(STAGES_LEFT);
  expect(chat.app.read('a.txt')).toBe('teh cat\n');
  expect(textOf(chat.app.model.requests[2])).toContain('until the brief is accepted');
});

test('an unfinished task carries on after a restart, and the message after its end starts a new one', async () => {
  const chat = await rigorChat('full', {
    moves: [DOMAINS, SEARCH, NO_REFERENCE, brief('Fix the typo'), FIX, { text: 'All done.' }],
  });
  const { app, chatId } = chat;
  await chat.send(TASK);
  expect(await chat.ending()).toEqual(STAGES_LEFT);
  await app.restart();
  expect(await app.call('rigor.status', { chatId })).toEqual({ stage: 'review', outcome: 'unfinished', reviews: 0 });

  chat.moves.push(REVIEW, COMPLETE, edit('a.txt', 'cat', 'dog'), DOMAINS, { text: 'Later.' }, DOMAINS, {
    text: 'Later.',
  });
  chat.critics.push(prefers('the cat'));
  await chat.send();
  expect((await chat.ending(2)).kind).toBe('completed');
  expect(app.model.requests.at(-1).system).toMatch(/carries on an unfinished task.*rigor_review/);

  await chat.send('Now a dog');
  expect(await chat.ending(3)).toEqual(STAGES_LEFT);
  expect(app.read('a.txt')).toBe('the cat\n');
  await expect.poll(() => app.view.chats.find(({ id }) => id === chatId).activity.kind).toBe('idle');
  await app.call('rigor.drop', { chatId });
  await chat.send('Something else');
  await chat.ending(4);
  expect(
    (await app.call('rigor.journal', { chatId })).map(({ title, timeline }) => [title, timeline.at(-1).entry.outcome]),
  ).toEqual([
    [TASK, 'completed'],
    ['Now a dog', 'dropped'],
    ['Something else', 'unfinished'],
  ]);
});

test('with rigor off a chat has no stages, and light refuses the stages that it lacks', async () => {
  const chat = await rigorChat('off', {
    moves: [FIX, COMPLETE, DOMAINS, call('rigor_review', { answer: 'It is a cat.' }), COMPLETE],
    critics: [prefers('It is a cat.')],
  });
  await chat.send(TASK);
  expect((await chat.ending()).kind).toBe('completed');
  expect(await chat.journal()).toEqual([]);
  expect(chat.app.model.requests[0].tools.filter((name) => name.startsWith('rigor'))).toEqual([]);

  await chat.app.call('chat.configure', { chatId: chat.chatId, rigor: 'light' });
  await chat.send('What animal is it?');
  expect((await chat.ending(2)).kind).toBe('completed');
  expect((await chat.results())[2]).toMatch(/^Refused: light rigor has no such stage.*rigor_review/);
  expect(textOf(chat.criticRequests()[0])).not.toContain('a.txt');
});

test("a reply in the user's Plan mode is no failure, but the agent cannot escape into it", async () => {
  const planning = await rigorChat('full', { mode: 'plan', moves: [DOMAINS, { text: 'Which typo?' }] });
  await planning.send(TASK);
  expect((await planning.ending()).kind).toBe('replied');

  const escaping = await rigorChat('full', {
    moves: [call('switch_mode', { mode: 'plan', reason: 'Easier' }), COMPLETE, { text: 'Done.' }],
  });
  await escaping.send(TASK);
  expect(await escaping.ending()).toEqual(STAGES_LEFT);
});

test('a reference from a page or a command passes the gate first, and is stored with its source', async () => {
  const site = await webSite({
    '/example': (response) => response.setHeader('content-type', 'text/plain').end('A sample'),
  });
  const url = `${site.url}/example`;
  const chat = await rigorChat('full', {
    mode: 'manual',
    moves: [
      DOMAINS,
      SEARCH,
      call('rigor_reference', { url }),
      call('rigor_reference', { command: 'node -p 6*7' }),
      { text: 'Enough.' },
    ],
  });
  const { app, chatId } = chat;
  await chat.send(TASK);
  for (const nth of [1, 2]) {
    const { callId } = await app.waitFor('approval.requested', nth);
    expect(site.requests).toHaveLength(nth - 1);
    await app.call('chat.answer', { chatId, callId, answer: 'approve' });
  }
  await chat.ending();
  expect((await chat.journal()).flatMap(({ reference }) => reference ?? [])).toMatchObject([
    { from: 'url', source: url, text: 'A sample' },
    { from: 'command', source: 'node -p 6*7', text: '42' },
  ]);
});

test.skipIf(!browserEnvironment())('an attached image can be the reference, and a damaged one cannot', async () => {
  const image = png(30, 20, () => '336699');
  const chat = await rigorChat('full', {
    env: browserEnvironment(),
    files: { 'cut.png': image.subarray(0, 40) },
    moves: [
      DOMAINS,
      SEARCH,
      call('rigor_reference', { file: 'cut.png' }),
      call('rigor_reference', { attachment: '1' }),
      { text: 'Enough.' },
    ],
  });
  await chat.app.call('chat.send', { chatId: chat.chatId, text: TASK, images: [image.toString('base64')] });
  await chat.ending();
  expect((await chat.results()).slice(2)).toEqual([
    expect.stringMatching(/^Refused: cut\.png is damaged.*rigor_reference/),
    expect.stringMatching(/Size: 30 x 20 px\.\nPalette: #336699 100%/),
  ]);
});
