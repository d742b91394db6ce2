import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { engineRig } from '#e2e/model/engine-rig.ts';
import { PROVIDERS } from '#shared/domain/models.ts';
import { createNativeEngine } from './native-engine.ts';

const read = (path: string) => ({ name: 'read_file', input: { path } });
const never = new Promise<void>(() => {});

describe.each(PROVIDERS)('%s', (provider) => {
  test('runs calls until a reply has none, and prints nothing', async () => {
    const printing = [
      ...(['log', 'info', 'warn', 'error'] as const).map((method) => vi.spyOn(console, method)),
      vi.spyOn(process, 'emitWarning'),
    ];
    onTestFinished(() => void vi.restoreAllMocks());
    const usage = { inputTokens: 900, cachedTokens: 600, outputTokens: 40 };
    const { server, turn, run } = await engineRig(provider, [
      { reasoning: 'Two files matter here.', text: 'Смотрю файлы 👀', calls: [read('a.ts'), read('б.ts')], usage },
      { text: 'Done.' },
    ]);

    expect(await run()).toEqual({ kind: 'replied' });
    expect(turn.replies).toMatchObject([
      {
        reasoning: 'Two files matter here.',
        text: 'Смотрю файлы 👀',
        calls: [read('a.ts'), read('б.ts')],
        model: `${provider}/scripted`,
        usage: { inputTokens: 900, outputTokens: 40, requests: 1 },
      },
      { text: 'Done.', calls: [] },
    ]);
    expect(server.requests[1]).toMatchObject({
      provider,
      system: 'Fix the build.',
      tools: ['read_file'],
      messages: [
        { role: 'user', text: 'Hello' },
        { role: 'assistant', text: 'Смотрю файлы 👀' },
        { role: 'tool', text: 'ran {"path":"a.ts"}' },
        { role: 'tool', text: 'ran {"path":"б.ts"}' },
      ],
    });
    for (const spy of printing) expect(spy).not.toHaveBeenCalled();
  });

  test('caps the output and sends lean schemas', async () => {
    const { server, run } = await engineRig(provider, [{ text: 'Hi' }]);
    await run();
    const body = JSON.stringify(server.requests[0]!.body);
    expect(body).toMatch(/"max_?(output_?)?tokens":(16|32)000/i);
    expect(body).toContain('"properties":{"path":{"type":"string"},"line":{"type":"integer"}},"required":["path"]');
    expect(body).not.toContain('$schema');
  });

  test('a stop keeps the streamed text, drops the calls, and can be followed by a retry', async () => {
    const { turn, run } = await engineRig(provider, [
      { reasoning: 'Hm.', text: 'Half of an answer', calls: [read('a.ts')], hold: never },
    ]);
    const ending = run();
    await expect.poll(() => turn.draft).toEqual({ reasoning: 'Hm.', text: 'Half of an answer' });
    turn.controller.abort();

    expect(await ending).toEqual({ kind: 'stopped' });
    expect(turn.replies).toMatchObject([{ text: 'Half of an answer', calls: [], usage: { requests: 1 } }]);

    const next = await engineRig(provider, [{ text: 'The rest.' }]);
    next.turn.events.push(...turn.replies);
    next.turn.say('');
    expect(await next.run()).toEqual({ kind: 'replied' });
    expect(next.server.requests[0]!.messages.map(({ text }) => text)).toEqual([
      'Hello',
      'Half of an answer',
      'Continue.',
    ]);
  });

  test('a stop before the first byte records nothing', async () => {
    const { server, turn, run } = await engineRig(provider, () => never.then(() => ({})));
    const ending = run();
    await expect.poll(() => server.requests).toHaveLength(1);
    turn.controller.abort();
    expect(await ending).toEqual({ kind: 'stopped' });
    expect(turn.replies).toEqual([]);
  });

  test('ids that the server reuses become unique', async () => {
    const call = (path: string) => ({ ...read(path), id: 'call_0' });
    const { turn, run } = await engineRig(provider, [
      { calls: [call('a'), call('b')] },
      { calls: [call('c')] },
      { text: 'Done.' },
    ]);
    expect(await run()).toEqual({ kind: 'replied' });
    const calls = turn.replies.flatMap((reply) => reply.calls);
    expect(calls).toMatchObject([read('a'), read('b'), read('c')]);
    expect(new Set(calls.map(({ id }) => id)).size).toBe(3);
  });

  test('broken arguments are not repaired, and the model is told', async () => {
    const { server, run } = await engineRig(provider, [
      { calls: [{ name: 'read_file', rawInput: '{"path": "a.ts' }] },
      { text: 'Sorry.' },
    ]);
    expect(await run()).toEqual({ kind: 'replied' });
    expect(server.requests[1]!.messages.at(-1)).toEqual({
      role: 'tool',
      text: expect.stringContaining('not a valid JSON'),
    });
  });

  test('the call that the output limit cut is malformed even if it parses', async () => {
    const { server, run } = await engineRig(provider, [
      { calls: [read('a'), read('b')], cutOff: true },
      { text: 'Sorry.' },
    ]);
    expect(await run()).toEqual({ kind: 'replied' });
    expect(server.requests[1]!.messages.slice(-2).map(({ text }) => text)).toEqual([
      'ran {"path":"a"}',
      expect.stringContaining('cut off by the output limit'),
    ]);
  });

  test('reasoning that uses up the output is a failure, and the chat goes on', async () => {
    const { turn, run } = await engineRig(provider, [{ reasoning: 'Wait. Wait. Wait.', cutOff: true }, { text: 'Hi' }]);
    expect(await run()).toEqual({ kind: 'failed', failure: { code: 'modelOutputSpent' } });
    turn.say('');
    expect(await run()).toEqual({ kind: 'replied' });
  });

  test('signed reasoning goes back to its own model, and to no other', async () => {
    const secret = /signature|encrypted_content|reasoning_content/i;
    const { server, model, turn, run } = await engineRig(provider, () => ({ text: 'Done.' }));
    server.push({ reasoning: 'Private thought.', calls: [read('a')] });
    expect(await run()).toEqual({ kind: 'replied' });
    expect(JSON.stringify(server.requests[1]!.body)).toMatch(secret);

    const others = PROVIDERS.map((other) => ({ provider: other, name: other === provider ? 'another' : 'scripted' }));
    for (const other of others) {
      turn.say('Again');
      expect(await run({ ...model, choice: { ...model.choice, ...other } })).toEqual({ kind: 'replied' });
      const body = JSON.stringify(server.requests.at(-1)!.body);
      expect(body).not.toMatch(secret);
      expect(body).not.toContain('Private thought.');
    }
  });

  test.each([true, 'cleanly'] as const)('a stream that breaks off (%s) is asked for again', async (breakOff) => {
    const { turn, run } = await engineRig(provider, [{ text: 'Lost words', breakOff }, { text: 'Whole.' }]);
    expect(await run()).toEqual({ kind: 'replied' });
    expect(turn.retries).toMatchObject([{ failure: { code: 'modelBrokeOff' } }]);
    expect(turn.replies).toMatchObject([{ text: 'Whole.' }]);
  });

  test('a server that counts nothing is given an estimate, so that budgets hold', async () => {
    const { turn, run } = await engineRig(provider, [{ text: 'x'.repeat(400), usage: null }]);
    turn.say('word '.repeat(800));
    await run();
    expect(turn.replies[0]!.usage.outputTokens).toBe(100);
    expect(turn.replies[0]!.usage.inputTokens).toBeGreaterThan(1000);
  });
});

test('a limit that is reached during a reply ends it', async () => {
  onTestFinished(() => void vi.useRealTimers());
  const { turn, run } = await engineRig('openai-compatible', [{ text: 'On and on', hold: never }]);
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  const ending = run();
  await expect.poll(() => turn.draft.text).toBe('On and on');
  turn.limitReached = () => ({ code: 'taskMinutes', params: { limit: 30 } });
  vi.advanceTimersByTime(5000);
  expect(await ending).toEqual({ kind: 'limit', failure: { code: 'taskMinutes', params: { limit: 30 } } });
});

test('a stop from the calls, and a limit, come before any request', async () => {
  const { server, turn, run } = await engineRig('openai-compatible', []);
  turn.limitReached = () => ({ code: 'turnTooLong' });
  expect(await run()).toEqual({ kind: 'limit', failure: { code: 'turnTooLong' } });
  turn.runOpenCalls = () => Promise.resolve({ kind: 'paused' });
  expect(await run()).toEqual({ kind: 'paused' });
  expect(server.requests).toEqual([]);
});

test.each(['stream', 'record'] as const)('a throw in %s is an ending, and no fault of the server', async (method) => {
  const { server, turn, run } = await engineRig('openai-compatible', [{ text: 'Hi' }]);
  turn[method] = () => {
    throw new Error('disk full');
  };
  expect(await run()).toMatchObject({
    kind: 'failed',
    failure: { code: 'unexpected', params: { detail: 'disk full' } },
  });
  expect(server.requests).toHaveLength(1);
});

test('Anthropic is asked to cache the instructions and the chat so far', async () => {
  const { server, run } = await engineRig('anthropic', [{ calls: [read('a')] }, { text: 'Done.' }]);
  await run();
  const cached = { cache_control: { type: 'ephemeral' } };
  expect(server.requests[1]!.body).toMatchObject({ system: [cached], messages: [{}, {}, { content: [cached] }] });
});

test.each([
  ['anthropic', ''],
  ['anthropic', '/'],
  ['anthropic', '/v1/'],
  ['anthropic', '/v1/messages'],
  ['google', ''],
  ['openai-compatible', '/v1/chat/completions'],
] as const)('%s works with a base URL that ends in "%s"', async (provider, ending) => {
  const { server, model, run } = await engineRig(provider, [{ text: 'Hi' }]);
  const baseUrl = server.baseUrl.replace(/\/v1$/, ending);
  expect(await run({ ...model, choice: { ...model.choice, baseUrl } })).toEqual({ kind: 'replied' });
});

test("requests go through the front's fetch, with the base URL's query", async () => {
  const { server, model, turn } = await engineRig('openai-compatible', [{ text: 'Hi' }]);
  const send = vi.fn<typeof fetch>(fetch);
  const choice = { ...model.choice, baseUrl: `${server.baseUrl}?api-version=7` };
  expect(await createNativeEngine({ ...model, choice }, { fetch: send }).takeTurn(turn)).toEqual({ kind: 'replied' });
  expect(send.mock.calls.map(([url]) => url)).toEqual([`${server.baseUrl}/chat/completions?api-version=7`]);
});
