import { expect, test } from 'vitest';
import type { Script } from '#e2e/model/scripted-model.ts';
import { call } from '#e2e/support/replies.ts';
import { TestApp } from '#e2e/support/test-app.ts';

const TASK = 'Read the files, and change none of them.';
const read = (path: string) => ({ calls: [call('read_file', { path })] });

async function chatting(script: Script, files: Record<string, string>, contextWindow?: number) {
  const app = await TestApp.open({ files, script });
  const engine = {
    provider: 'openai-compatible',
    name: 'scripted',
    baseUrl: app.model.baseUrl,
    contextWindow,
  } as const;
  const { chatId } = await app.call('chat.create', { mode: 'full', engine });
  await app.call('chat.send', { chatId, text: TASK });
  const ending = async (nth = 1) => {
    // Not by polling the log, which would load all of it again and again.
    const chat = app.app.projects.get(app.view.id).chats.get(chatId);
    await chat.changed.until(() => chat.log.events.filter(({ type }) => type === 'turn.ended').length === nth);
    return (await app.logged('turn.ended', chatId)).at(-1)?.ending;
  };
  return { app, chatId, ending };
}

test('a short cycle of calls is warned of, then stopped', async () => {
  let step = 0;
  const { app, ending } = await chatting(() => read(`${step++ % 2}.txt`), { '0.txt': 'zero', '1.txt': 'one' });
  expect(await ending()).toEqual({ kind: 'limit', failure: { code: 'turnRepeats' } });
  expect(app.model.requests.at(-1)?.messages.at(-1)?.text).toContain('made this call before');
  expect(step).toBeLessThan(12);
});

test("a subtask spends its parent's requests", async () => {
  let step = 0;
  const script: Script = () =>
    ++step === 100 ? { calls: [call('new_task', { mode: 'full', message: 'Go on' })] } : read(`${step}.txt`);
  const { app, ending } = await chatting(script, {});
  expect(await ending()).toMatchObject({ kind: 'limit', failure: { code: 'turnTooLong', params: { limit: step } } });
  expect(app.view.chats).toHaveLength(2);
});

test('reasoning that never ends is cut, although the server ignores the cap', async () => {
  const { ending } = await chatting([{ reasoning: 'Wait. '.repeat(60_000), hold: new Promise(() => {}) }], {});
  expect(await ending()).toEqual({ kind: 'failed', failure: { code: 'modelOutputSpent' } });
});

test('a chat that is compacted in Plan stays in Plan for the model, with its documents', async () => {
  const names = Array.from({ length: 12 }, (_, at) => `${at}.txt`);
  const files = Object.fromEntries(names.map((name) => [name, `a line of ${name} that is long enough\n`.repeat(150)]));
  const replies = [
    { calls: [call('switch_mode', { mode: 'plan', reason: 'It is big.' }), call('write_plan', { spec: 'Agreed.' })] },
    ...names.map(read),
    { calls: [call('write_to_file', { path: 'new.txt', content: 'x' })] },
  ];
  const script: Script = ({ tools }) => (tools.length > 0 && replies.shift()) || { text: 'Enough.' };
  const { app, ending } = await chatting(script, files, 20_000);
  await ending();
  expect(await app.logged('context.compacted')).not.toEqual([]);
  expect(app.model.requests.at(-1)?.system).toMatch(/You are in Plan mode[^]*Agreed\./);
  expect((await app.logged('tool.finished')).at(-1)?.status).toBe('refused');
});

test('a compacted chat keeps its task and its whole log, and goes on after a restart', async () => {
  const names = Array.from({ length: 12 }, (_, at) => `${at}.txt`);
  const files = Object.fromEntries(names.map((name) => [name, `a line of ${name} that is long enough\n`.repeat(150)]));
  const replies = names.map(read);
  const script: Script = ({ tools }) =>
    tools.length === 0 ? { text: 'Some are read.' } : (replies.shift() ?? { text: 'Done.' });
  const { app, chatId, ending } = await chatting(script, files, 20_000);
  expect(await ending()).toEqual({ kind: 'replied' });
  await app.restart();
  await app.call('chat.send', { chatId, text: 'Thanks' });
  expect(await ending(2)).toEqual({ kind: 'replied' });

  for (const kept of [TASK, 'Some are read.']) expect(app.model.requests.at(-1)?.messages[0]?.text).toContain(kept);
  expect(Math.max(...app.model.requests.map(({ bytes }) => bytes / 4))).toBeLessThan(20_000);
  expect(await app.logged('tool.finished', chatId)).toHaveLength(names.length);
  expect(app.view.chats[0]).toMatchObject({
    context: { window: 20_000 },
    usage: { requests: app.model.requests.length },
  });
});
