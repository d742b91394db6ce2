import { existsSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startScriptedModel } from '#e2e/model/scripted-model.ts';
import { FakeAgent, nodeCommand } from '#e2e/support/fake-agent.ts';
import { temporaryProject } from '#e2e/support/project.ts';
import { call, edit, execute, held, write } from '#e2e/support/replies.ts';
import { COMPLETE, labelOf, png, prefers, REVIEW, rule, textOf, twoRoles, versionsIn } from '#e2e/support/rigor.ts';
import { rigorChat } from '#e2e/support/rigor-chat.ts';
import { PROVIDERS } from '#shared/domain/models.ts';

const FIX = edit('a.txt', 'teh', 'the');
const BLOCKER = { severity: 'blocker', title: 'No capital letter' };
const GIVE_UP = { text: 'That is all.' };
const idOf = (request) => /review_id: (\S+)/.exec(textOf(request))[1];

async function light(moves, critics, options = {}) {
  const chat = await rigorChat('light', { moves, critics, ...options });
  await chat.send('Fix the typo');
  return chat;
}

test('a review cannot be asked for again, reused, invented or outrun', async () => {
  const ruleFor = (id, finding = 'F1') => call('rigor_rule', { review_id: id, finding, rule: 'x', source: 'y' });
  const steps = [
    [FIX, /a\.txt/],
    [REVIEW, /F1 \[blocker\] No capital letter.*rigor_rule \{"review_id":"rv-/s],
    [COMPLETE, /^Refused.*rigor_rule \{/],
    [edit('a.txt', 'the', 'The'), /until the rule is recorded/],
    [ruleFor('rv-unknown'), /^Refused: this task has no review/],
    [([id]) => ruleFor(id, 'F7'), /^Refused: that review has no finding F7/],
    [call('submit_review', { summary: 'Fine', findings: [] }), /^There is no tool/],
    [rule('Sentences start with a capital.'), /skill now says:\n- Sentences start/],
    [REVIEW, /^Refused: nothing has changed/],
    [edit('a.txt', 'the', 'The'), /a\.txt/],
    [COMPLETE, /^Refused.*rigor_review/],
    [call('rigor_review', { answer: 'Mine is the better one.' }), /No findings/],
    [([first]) => ruleFor(first), /^Refused: review rv-\w+ is used up/],
    [write('b.txt', 'unseen'), /b\.txt/],
    [COMPLETE, /^Refused.*changed since the last review: b\.txt/],
  ];
  const chat = await light(
    [...steps.map(([move]) => move), GIVE_UP],
    [prefers('the cat', BLOCKER), prefers('The cat')],
  );
  expect(await chat.ending()).toMatchObject({ kind: 'limit' });
  expect(await chat.results()).toEqual(steps.map(([, result]) => expect.stringMatching(result)));
  expect(textOf(chat.criticRequests()[1])).not.toMatch(/Mine is|capital/);
});

test('a worse version goes back around the saves of the user, and the turn can still be undone', async () => {
  const second = held({ calls: [REVIEW] });
  const chat = await light(
    [FIX, REVIEW, edit('a.txt', 'cat', 'rat'), write('new/b.txt', 'more'), second, COMPLETE],
    [prefers('the cat'), prefers('the cat'), prefers('the cat')],
    { files: { 'a.txt': 'teh cat\n', 'other.txt': 'old\n' } },
  );
  const { app, chatId } = chat;
  await expect.poll(() => existsSync(path.join(app.root, 'new/b.txt'))).toBe(true);
  app.save({ 'other.txt': 'mine\n' });
  second.release();
  expect((await chat.ending()).kind).toBe('completed');
  expect([app.read('a.txt'), app.read('other.txt'), existsSync(path.join(app.root, 'new'))]).toEqual([
    'the cat\n',
    'mine\n',
    false,
  ]);
  const [, first, swapped] = chat.criticRequests();
  expect(versionsIn(swapped)).toEqual(versionsIn(first).toReversed());
  expect(idOf(first)).not.toBe(idOf(swapped));

  const [{ changes }] = await app.logged('turn.ended', chatId);
  expect(changes.files.map((file) => file.path)).toEqual(['a.txt']);
  await expect
    .poll(() => app.call('chat.undo', { chatId, changeSet: changes.id }).then(() => app.read('a.txt')))
    .toBe('teh cat\n');
});

test("a restore asks before it undoes a command's writes, and keeps a save in the same file", async () => {
  const script =
    'const fs = require("fs"); fs.writeFileSync("a.txt", fs.readFileSync("a.txt", "utf8").replace("cat", "rat"))';
  const chat = await light(
    [FIX, REVIEW, execute('node w.cjs'), REVIEW, COMPLETE, GIVE_UP],
    [prefers('the cat'), prefers('the cat'), prefers('the cat')],
    {
      files: { 'a.txt': 'teh cat\n1\n2\n3\nend\n', 'w.cjs': script },
    },
  );
  const { app, chatId } = chat;
  await expect.poll(() => app.logged('undo.requested', chatId)).toHaveLength(1);
  await expect.poll(() => app.view.chats.find(({ id }) => id === chatId).activity.kind).toBe('waitingForAnswer');
  app.save({ 'a.txt': app.read('a.txt').replace('end', 'my end') });
  const [{ requestId }] = await app.logged('undo.requested', chatId);
  await app.call('chat.answerUndo', { chatId, requestId, undo: true });
  await chat.ending();
  expect(app.read('a.txt')).toBe('the cat\n1\n2\n3\nmy end\n');
  expect((await chat.results()).at(-1)).toContain('changed since the last review');
});

test('a critic that only favours a position restores nothing, and the harsher grade holds', async () => {
  let position;
  const biased = (severity) => (request) => {
    position ??= labelOf(request, 'the cat');
    const findings = [{ version: labelOf(request, 'the rat'), severity, title: 'The animal is wrong' }];
    return { calls: [call('submit_review', { review_id: idOf(request), winner: position, summary: 'So.', findings })] };
  };
  const chat = await light(
    [FIX, REVIEW, edit('a.txt', 'cat', 'rat'), REVIEW, GIVE_UP],
    [prefers('the cat'), biased('minor'), biased('MAJOR')],
  );
  await chat.ending();
  expect(chat.app.read('a.txt')).toBe('the rat\n');
  expect((await chat.journal())[1].review).toMatchObject({ restored: false, findings: [{ severity: 'major' }] });
});

test('the task stops when its reviews are spent, and a retry gets as many again', async () => {
  const chat = await light([FIX, REVIEW], [prefers('the cat', BLOCKER)], { settings: { rigorReviews: 1 } });
  expect(await chat.ending()).toEqual({ kind: 'limit', failure: { code: 'rigorReviewsSpent', params: { limit: 1 } } });
  expect(await chat.app.call('rigor.status', { chatId: chat.chatId })).toEqual({
    stage: 'fix',
    outcome: 'exhausted',
    reviews: 1,
  });
  chat.moves.push(rule('Capitals.'), edit('a.txt', 'the', 'The'), REVIEW, COMPLETE);
  chat.critics.push(prefers('The cat'));
  await chat.send();
  expect((await chat.ending(2)).kind).toBe('completed');
});

test.each([
  ['prose', () => ({ text: 'Looks good to me, no blockers.' }), 'rigorReviewUnreadable'],
  ['a wrong id', () => ({ text: '{"review_id": "rv-1", "summary": "Fine", "findings": []}' }), 'rigorReviewUnreadable'],
  [
    'an unknown severity',
    (request) => ({
      text: JSON.stringify({ review_id: idOf(request), summary: 'Bad', findings: [{ severity: 'fatal', title: 'x' }] }),
    }),
    'rigorReviewUnreadable',
  ],
  ['silence', () => held(), 'rigorReviewTimedOut'],
])('%s from the critic is never a pass', async (_name, critic, code) => {
  const settings = code === 'rigorReviewTimedOut' ? { reviewSeconds: 1 } : {};
  const chat = await light([FIX, REVIEW, COMPLETE, REVIEW], [critic, critic, critic, critic], { settings });
  expect(await chat.ending()).toMatchObject({ kind: 'failed', failure: { code } });
  expect((await chat.results())[2]).toMatch(/^Refused/);
  expect((await chat.journal()).map(({ kind }) => kind)).toEqual(['reviewFailed', 'reviewFailed', 'ended']);
});

test('Stop ends the critic too', async () => {
  const chat = await light([FIX, REVIEW], [() => held()]);
  await expect.poll(() => chat.criticRequests()).toHaveLength(1);
  await chat.app.call('chat.stop', { chatId: chat.chatId });
  expect((await chat.ending()).kind).toBe('stopped');
  await expect.poll(() => chat.app.view.chats.map(({ activity }) => activity.kind)).toEqual(['idle', 'idle']);
});

test('for code the critic gets sources and build results, cannot write, and reads no secret; red builds hold the task', async () => {
  const check =
    'if (!require("fs").readFileSync("a.txt", "utf8").includes("cat")) { console.log("a.txt:1:1: error: the cat is gone at 12:30:45"); process.exit(1) }';
  const read = (version, file) => call('read_version', { version, path: file });
  const looks = (request) => ({
    calls: [
      write('a.txt', 'mine'),
      read('A', '.env'),
      read('A', '../data/greenloop.db'),
      read(labelOf(request, 'the rat'), './a.txt'),
      read('B', 'check.cjs'),
    ],
  });
  const asText = (request) => ({
    text: `\`\`\`json\n${JSON.stringify({ review_id: idOf(request), winner: 'tie', summary: 'Fine', findings: [] })}\n\`\`\``,
  });
  const chat = await light(
    [
      edit('a.txt', 'teh cat', 'the rat'),
      write('.env', 'TOKEN=hunter2'),
      REVIEW,
      COMPLETE,
      edit('a.txt', 'rat', 'cat'),
      REVIEW,
      COMPLETE,
    ],
    [prefers('the rat'), looks, asText],
    {
      mode: 'unrestricted',
      files: {
        'a.txt': 'teh cat\n',
        'check.cjs': check,
        '.greenloop/build.yml': 'builds:\n  check:\n    command: node check.cjs\n',
      },
    },
  );
  expect((await chat.ending()).kind).toBe('completed');
  expect((await chat.results())[3]).toMatch(/^Refused: these builds are not green:\ncheck: failed/);
  const last = chat.criticRequests().at(-1);
  expect(versionsIn(last).find((version) => version.includes('the rat'))).toMatch(
    /check: failed\n.*the cat is gone at \[time\]/,
  );
  expect(versionsIn(last).find((version) => !version.includes('the rat'))).toContain('check: passed');
  expect(last.messages.filter(({ role }) => role === 'tool').map(({ text }) => text)).toEqual(
    [/no tool "write_to_file"/, /no readable text file/, /no readable text file/, /the rat/, /readFileSync/].map(
      (text) => expect.stringMatching(text),
    ),
  );
  expect(textOf(last)).not.toContain('hunter2');
  expect(chat.app.read('a.txt')).toBe('the cat\n');
});

test('the critic can be another model, and with no browser it is told the sources', async () => {
  const other = await startScriptedModel(twoRoles([], [prefers('<svg')]));
  const criticModel = { provider: 'openai-compatible', name: 'judge', baseUrl: other.baseUrl };
  const chat = await rigorChat('light', {
    moves: [write('a.svg', '<svg/>'), REVIEW, COMPLETE],
    settings: { criticModel },
    env: { GREENLOOP_BROWSER: '/no/such/browser' },
  });
  await chat.app.call('model.setKey', { choice: criticModel, key: other.apiKey });
  await chat.send('Draw nothing');
  expect((await chat.ending()).kind).toBe('completed');
  await other.close();
  expect([chat.criticRequests().length, other.requests.length]).toEqual([0, 1]);
  expect((await chat.journal())[0].review.opinions[0].model).toBe('openai-compatible/judge');
  expect(await chat.app.logged('note', chat.chatId)).toMatchObject([{ failure: { code: 'rigorNotRendered' } }]);
});

test('a long file is shown by its changes, in the encoding that it was saved in', async () => {
  const lines = Array.from({ length: 3000 }, (_, index) => `строка ${index}`).with(1500, 'teh cat');
  const files = { 'a.txt': Buffer.from(`\uFEFF${lines.join('\r\n')}`, 'utf16le') };
  const chat = await light([FIX, REVIEW, COMPLETE], [prefers('+the cat')], { files });
  expect((await chat.ending()).kind).toBe('completed');
  const [shown] = versionsIn(chat.criticRequests()[0]);
  expect(shown).toMatch(/строка 1499\r\n-teh cat\r\n\+the cat/);
  expect(shown).not.toContain('строка 100\r');
});

test('external agents can work and judge, and what the critic writes is offered for undoing in the chat of the work', async () => {
  const tool = (name, input) => ({ tool: name, input });
  const completion = tool('attempt_completion', { result: 'Done.' });
  const worker = new FakeAgent(temporaryProject(), {
    prompts: [[{ edit: 'a.txt', text: 'the cat\n' }, completion, tool('rigor_review'), completion]],
  });
  const critic = temporaryProject({
    'critic.cjs': `const fs = require('fs');
      const [, review_id] = /review_id: (rv-\\w+)/.exec(process.argv.join(' ') + fs.readFileSync(0, 'utf8'));
      fs.writeFileSync('stray.txt', 'x');
      console.log(JSON.stringify({ review_id, summary: 'Fine', findings: [] }));`,
  });
  const { app, chatId, ...chat } = await rigorChat('light', {
    env: { GREENLOOP_MODEL: undefined },
    settings: {
      agent: { agent: 'command', command: worker.command },
      criticModel: { agent: 'oneshot', command: nodeCommand(path.join(critic, 'critic.cjs')) },
    },
  });
  await chat.send('Fix the typo');
  await expect.poll(() => app.logged('note', chatId)).toMatchObject([{ failure: { code: 'rigorAwaitsUndo' } }]);
  const [{ requestId, paths }] = await app.logged('undo.requested', chatId);
  expect(paths).toEqual(['stray.txt']);
  await app.call('chat.answerUndo', { chatId, requestId, undo: true });
  expect((await chat.ending()).kind).toBe('completed');
  expect(worker.saw('result').map(({ isError }) => Boolean(isError))).toEqual([true, false, false]);
  expect([app.read('a.txt'), existsSync(path.join(app.root, 'stray.txt'))]).toEqual(['the cat\n', false]);
});

test("an external critic gets the critic's tools, and whatever else it asks for is rejected at once", async () => {
  const read = { tool: 'read_version', input: { version: 'A', path: 'a.txt' } };
  const critic = new FakeAgent(temporaryProject(), {
    prompts: [[{ edit: 'a.txt', text: 'mine\n' }, read, { say: 'Fine.' }], [{ say: 'Fine.' }]],
  });
  const chat = await light([FIX, REVIEW, GIVE_UP], [], {
    settings: { criticModel: { agent: 'command', command: critic.command } },
  });
  expect((await chat.ending()).kind).toBe('limit');
  expect(critic.saw('session/request_permission').map(({ outcome }) => outcome.optionId)).toEqual([
    'reject_once',
    'allow_once',
  ]);
  expect(critic.saw('result')[0].content[0].text).toContain('the cat');
  expect(chat.app.read('a.txt')).toBe('the cat\n');
});

test.each(PROVIDERS)("%s takes the tools of both roles, and the critic sees the user's image", async (provider) => {
  const model = await startScriptedModel(twoRoles([FIX, REVIEW, GIVE_UP, GIVE_UP], [prefers('the cat')]));
  onTestFinished(() => model.close());
  const { app, chatId, ...chat } = await rigorChat('light', { env: model.env(provider) });
  const image = png(2, 2, () => '000000');
  await app.call('chat.send', { chatId, text: 'Fix the typo', images: [image.toString('base64')] });
  expect((await chat.ending()).kind).toBe('replied');
  expect(model.requests[2].images.map(({ data }) => data)).toEqual([image]);
  await app.call('chat.configure', { chatId, rigor: 'full' });
  await chat.send('Another');
  await chat.ending(2);
  expect([model.requests.at(-1).tools.includes('rigor_reference'), model.rejections]).toEqual([true, []]);
});
