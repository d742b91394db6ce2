import { existsSync, rmSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { done, edit, execute, held, write } from '#e2e/support/replies.ts';
import { TestApp } from '#e2e/support/test-app.ts';

const FILES = {
  'a.txt': 'one\ntwo\nthree\nfour\n',
  'hello.cjs': 'console.log("hello", process.env.GREENLOOP_API_KEY)',
};

async function chatting(script, mode = 'auto', files = {}) {
  const app = await TestApp.open({ files: { ...FILES, ...files }, script });
  const { chatId } = await app.call('chat.create', { mode });
  await app.call('chat.send', { chatId, text: 'Переименуй переменную, please' });
  return { app, chatId };
}

const results = (app) =>
  app.model.requests
    .at(-1)
    .messages.filter(({ role }) => role === 'tool')
    .map(({ text }) => text);

test('a turn streams, edits, ends with its changes, and can be undone around a later save', async () => {
  const reply = held({ text: 'On it.', calls: [edit('a.txt', 'one', 'uno')] });
  const { app, chatId } = await chatting([reply, done()]);
  await expect.poll(async () => (await app.call('chat.load', { chatId })).draft.text).toBe('On it.');
  reply.release();
  const { ending, changes } = await app.waitFor('turn.ended');
  expect(ending).toEqual({ kind: 'completed', result: 'Done.' });
  expect(changes.files).toEqual([{ path: 'a.txt', kind: 'modified', linesAdded: 1, linesRemoved: 1 }]);

  app.save({ 'a.txt': 'uno\ntwo\nthree\nFOUR\n' });
  await app.call('chat.undo', { chatId, changeSet: changes.id });
  expect(app.read('a.txt')).toBe('one\ntwo\nthree\nFOUR\n');
});

test('a chat and its open card come back after a restart, and the answer carries the turn on', async () => {
  const { app, chatId } = await chatting([{ calls: [edit('a.txt', 'one', 'uno')] }, done()], 'manual');
  const { callId, preview } = await app.waitFor('approval.requested');
  expect(preview).toMatchObject({ kind: 'edit', path: 'a.txt' });

  await app.restart();
  expect(app.view.chats).toMatchObject([
    { title: 'Переименуй переменную, please', mode: 'manual', activity: { kind: 'waitingForAnswer' } },
  ]);
  expect(app.read('a.txt')).toBe(FILES['a.txt']);
  await app.call('chat.answer', { chatId, callId, answer: 'approve' });
  expect((await app.waitFor('turn.ended')).ending.kind).toBe('completed');
  expect(app.read('a.txt')).toContain('uno');
  await expect(app.call('chat.answer', { chatId, callId, answer: 'approve' })).rejects.toThrow('answered already');
});

test('an approved call passes the gate again', async () => {
  const { app, chatId } = await chatting([{ calls: [write('b.txt', 'x')] }, done()], 'manual');
  const { callId } = await app.waitFor('approval.requested');
  await app.call('chat.setMode', { chatId, mode: 'plan' });
  await app.call('chat.answer', { chatId, callId, answer: 'approve' });
  expect((await app.waitFor('tool.finished')).status).toBe('refused');
  expect(existsSync(path.join(app.root, 'b.txt'))).toBe(false);
});

test('a yes does not cover where a link has come to lead since', async () => {
  const app = await TestApp.open({
    files: { '../one/a': '', '../two/a': '' },
    script: [{ calls: [write('link/a', 'x')] }],
  });
  const pointAt = (folder) => symlinkSync(path.join(app.root, '..', folder), path.join(app.root, 'link'), 'junction');
  pointAt('one');
  const { chatId } = await app.call('chat.create', {});
  await app.call('chat.send', { chatId, text: 'Write it' });
  const { callId } = await app.waitFor('approval.requested');
  rmSync(path.join(app.root, 'link'));
  pointAt('two');
  await app.call('chat.answer', { chatId, callId, answer: 'approve' });
  await app.waitFor('approval.requested', 2);
  expect(app.read('../two/a')).toBe('');
});

test('a rejection gives the model its reason, and "Auto-approve" saves a rule that can be removed', async () => {
  const call = { calls: [execute('node hello.cjs')] };
  const { app, chatId } = await chatting([call, call, call, done()]);
  const first = await app.waitFor('approval.requested');
  await app.call('chat.answer', { chatId, callId: first.callId, answer: 'reject', reason: 'Not now' });
  const second = await app.waitFor('approval.requested', 2);
  await app.call('chat.answer', { chatId, callId: second.callId, answer: 'always' });
  await app.waitFor('turn.ended');

  expect(results(app)).toEqual([
    expect.stringContaining('Not now'),
    ...Array(2).fill(expect.stringContaining('hello undefined')),
  ]);
  await expect.poll(() => app.view.rules).toEqual(second.rules);
  await app.call('rule.remove', { rule: second.rules[0] });
  await expect.poll(() => app.view.rules).toEqual([]);
});

test('whatever the model sends, it gets an error and the chat goes on', async () => {
  const calls = [
    { name: 'fly' },
    { name: 'read_file', input: { path: 7 } },
    { name: 'write_to_file', rawInput: '{"path": "a.txt", "cont' },
  ];
  const { app } = await chatting([done(...calls), { text: 'Sorry.' }]);
  expect((await app.waitFor('turn.ended')).ending).toEqual({ kind: 'replied' });
  expect((await app.logged('tool.finished')).map(({ status }) => status)).toEqual(['error', 'error', 'error', 'error']);
  expect(results(app)[0]).toContain('read_file');
  expect(results(app)[3]).toContain('Not completed');
  expect(app.read('a.txt')).toBe(FILES['a.txt']);
});

test('a model that repeats itself is warned, then stopped', async () => {
  const { app } = await chatting(() => ({ calls: [{ name: 'read_file', input: { path: 'a.txt' } }] }));
  expect((await app.waitFor('turn.ended')).ending).toEqual({ kind: 'limit', failure: { code: 'turnRepeats' } });
  expect(results(app).map((text) => text.includes('made this call before'))).toEqual([false, false, true, true, true]);
});

test('a command takes typing, Stop ends it, and every call is left with one result', async () => {
  const echo = "console.log('ready'); process.stdin.on('data', (data) => console.log('got', String(data).trim()))";
  const { app, chatId } = await chatting(
    [{ calls: [execute('node echo.cjs'), write('b.txt', 'x')] }, { text: 'Back.' }],
    'full',
    { 'echo.cjs': echo },
  );
  const output = async () => (await app.call('chat.load', { chatId })).draft.output;
  await expect.poll(output).toContain('ready');
  await app.call('chat.input', { chatId, data: 'yes\r' });
  await expect.poll(output).toContain('got yes');

  await app.call('chat.stop', { chatId });
  expect((await app.logged('tool.finished')).map(({ status }) => status)).toEqual(['interrupted', 'interrupted']);
  await app.call('chat.retry', { chatId });
  expect((await app.waitFor('turn.ended', 2)).ending).toEqual({ kind: 'replied' });
  expect(existsSync(path.join(app.root, 'b.txt'))).toBe(false);
});

test('messages wait in a queue, and a second chat waits for the write lease', async () => {
  const reply = held();
  const { app, chatId } = await chatting([
    { calls: [write('b.txt', 'first')] },
    reply,
    { calls: [write('c.txt', 'second')] },
  ]);
  await expect.poll(() => app.model.requests).toHaveLength(2);
  await app.call('chat.send', { chatId, text: 'Never mind' });
  await app.call('chat.send', { chatId, text: 'And this' });
  await app.call('chat.unqueue', { chatId, messageId: app.view.chats[0].queue[0].id });

  const other = await app.call('chat.create', {});
  await app.call('chat.send', { ...other, text: 'Me too' });
  await expect
    .poll(() => app.view.chats.find(({ id }) => id === other.chatId).activity)
    .toEqual({ kind: 'waitingForLease' });
  expect(existsSync(path.join(app.root, 'c.txt'))).toBe(false);

  app.model.push({ text: 'Fine.' }, { text: 'Fine.' });
  reply.release();
  await expect.poll(() => app.logged('turn.ended', chatId)).toHaveLength(2);
  await expect.poll(() => app.logged('turn.ended', other.chatId)).toHaveLength(1);
  expect((await app.logged('user', chatId)).at(-1).text).toBe('And this');
  expect(app.read('c.txt')).toBe('second');
});

test('the key is masked in what a tool reads', async () => {
  const { app, chatId } = await chatting([
    { text: 'Hi.' },
    { calls: [{ name: 'read_file', input: { path: 'b.txt' } }] },
    done(),
  ]);
  app.save({ 'b.txt': `key=${app.model.apiKey}` });
  await app.call('chat.send', { chatId, text: 'Read it' });
  await app.waitFor('turn.ended', 2);
  expect(results(app)[0]).toContain('key=');
  expect(JSON.stringify([app.events, app.model.requests])).not.toContain(app.model.apiKey);
});

test('search finds a chat by the starts of its words, and takes no query syntax', async () => {
  const { app, chatId } = await chatting([{ text: 'Renamed the total.' }]);
  await app.waitFor('turn.ended');
  const search = (query) => app.call('chat.search', { query });
  expect(await search('ПЕРЕМЕН tot')).toEqual([chatId]);
  for (const query of ['missing', 'total OR missing', '" NEAR(', '*']) expect(await search(query)).toEqual([]);
});
