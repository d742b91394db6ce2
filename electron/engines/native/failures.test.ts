import { describe, expect, test } from 'vitest';
import { engineRig } from '#e2e/model/engine-rig.ts';
import type { ScriptedReply } from '#e2e/model/scripted-model.ts';
import { describeFailure, type Failure, toFailure } from '#shared/domain/failure.ts';
import { PROVIDERS } from '#shared/domain/models.ts';
import { LANGUAGES } from '#shared/domain/settings.ts';
import type { TurnStop } from '../engine.ts';
import { ModelClient } from './model-client.ts';
import { testModel } from './test-model.ts';

const PAGE = '<!doctype html><html><body>Sign in to the network</body></html>';
const NOW = { 'retry-after': '0' };

function failureOf(stop: TurnStop): Failure {
  if (stop.kind !== 'failed') throw new Error(`The turn ended as ${stop.kind}.`);
  for (const language of LANGUAGES) expect(describeFailure(stop.failure, language)).not.toMatch(/\{\{|\n/);
  return stop.failure;
}

describe.each(PROVIDERS)('%s', (provider) => {
  test('a wrong key stops at once', async () => {
    const { server, model, run } = await engineRig(provider, []);
    const failure = failureOf(await run({ ...model, apiKey: 'wrong-key' }));
    expect(failure).toMatchObject({ code: 'modelKeyRefused', params: { detail: server.rejections[0] } });
    expect(server.rejections).toHaveLength(1);
  });

  test('a wrong path names the address', async () => {
    const { server, model, run } = await engineRig(provider, []);
    const baseUrl = server.baseUrl.replace('/v1', '/api/v1');
    const failure = failureOf(await run({ ...model, choice: { ...model.choice, baseUrl } }));
    expect(failure).toMatchObject({ code: 'modelNotFound', params: { address: baseUrl } });
  });

  test('a rate limit is retried a capped number of times', async () => {
    const { server, turn, run } = await engineRig(provider, () => ({
      error: { status: 429, message: 'Slow down.', headers: NOW },
    }));
    expect(failureOf(await run())).toMatchObject({ code: 'modelRateLimit', params: { detail: 'Slow down.' } });
    expect(turn.retries).toHaveLength(5);
    expect(server.requests).toHaveLength(6);
  });

  test.each([
    [429, 'Partial', 'modelRateLimit'],
    [429, '', 'modelRateLimit'],
    [529, 'Partial', 'modelServerError'],
  ])('a %i inside the stream after %j starts a countdown, which a stop ends', async (status, text, code) => {
    const { turn, run } = await engineRig(provider, [{ text, streamError: { status, message: 'Busy.' } }]);
    turn.retrying = (failure, at) => {
      turn.retries.push({ failure, at });
      turn.controller.abort();
    };
    expect(await run()).toEqual({ kind: 'stopped' });
    expect(turn.retries).toMatchObject([{ failure: { code, params: { detail: 'Busy.' } } }]);
    expect(turn.replies).toEqual([]);
  });

  test('a spent quota inside the stream stops at once', async () => {
    const streamError = { status: 429, code: 'insufficient_quota', message: 'Top up.' };
    const { turn, run } = await engineRig(provider, [{ text: 'Partial', streamError }]);
    expect(failureOf(await run())).toMatchObject({ code: 'modelQuota', params: { detail: 'Top up.' } });
    expect(turn.retries).toEqual([]);
  });

  test('a web page is not the API', async () => {
    const { run } = await engineRig(provider, [{ raw: { headers: { 'content-type': 'text/html' }, body: PAGE } }]);
    expect(failureOf(await run())).toMatchObject({ code: 'modelNotApi', params: { detail: 'HTML' } });
  });

  test('a silent server meets the time limit', async () => {
    const { model } = await engineRig(provider, [{ text: 'Then nothing', hold: new Promise(() => {}) }]);
    const prompt = [{ role: 'user' as const, content: [{ type: 'text' as const, text: 'Hello' }] }];
    const request = new ModelClient(model).request({ prompt, outputCap: 16, silenceMs: 100 });
    await expect(request).rejects.toMatchObject({ failure: { code: 'modelStalled' } });
  });

  test('testModel makes one small request, and does not retry', async () => {
    const { server, model } = await engineRig(provider, [
      { reasoning: 'Hm', cutOff: true },
      { error: { status: 503, message: 'Down.', headers: NOW } },
    ]);
    await testModel(model, {});
    expect(server.requests[0]!.bytes).toBeLessThan(300);
    expect(await testModel(model, {}).catch(toFailure)).toMatchObject({ code: 'modelServerError' });
    expect(server.requests).toHaveLength(2);
  });
});

const error = (status: number, message: string, code?: string): ScriptedReply => ({ error: { status, message, code } });
const raw = (status: number, body: unknown): ScriptedReply => ({
  raw: { status, body: typeof body === 'string' ? body : JSON.stringify(body) },
});
const googleQuota = (quotaId: string) => ({
  error: {
    message: 'You exceeded your current quota.',
    details: [{ violations: [{ quotaId }] }, { retryDelay: '7s' }],
  },
});

test.each<[string, ScriptedReply]>([
  ['modelQuota', error(429, 'You exceeded your current quota.', 'insufficient_quota')],
  ['modelQuota', error(400, 'Your credit balance is too low to access the API.')],
  ['modelQuota', error(402, 'Add funds.')],
  ['modelQuota', raw(429, googleQuota('GenerateRequestsPerDayPerProjectPerModel'))],
  ['modelRateLimit', raw(429, googleQuota('GenerateRequestsPerMinutePerProjectPerModel'))],
  ['modelRateLimit', error(429, 'Rate limit reached. Add a payment method under billing to raise it.')],
  ['modelRateLimit', raw(429, PAGE)],
  ['modelKeyRefused', error(403, 'This key may not use that model.')],
  ['modelContextTooLong', error(400, 'prompt is too long: 210000 tokens > 200000 maximum')],
  ['modelContextTooLong', error(400, 'Too much.', 'context_length_exceeded')],
  ['modelContextTooLong', error(400, 'The input token count (9) exceeds the maximum number of tokens allowed (8).')],
  ['modelContextTooLong', error(500, 'the request exceeds the available context size')],
  ['modelContextTooLong', raw(413, PAGE)],
  ['modelNotFound', error(404, 'model "qwen" not found, try pulling it first')],
  ['modelNotFound', error(400, 'qwen is not a valid model ID')],
  ['modelNotFound', raw(404, '404 page not found')],
  ['modelNotFound', raw(200, { error: 'Unexpected endpoint or method. (POST /chat/completions)' })],
  ['modelNotApi', raw(404, PAGE)],
  ['modelNotApi', raw(501, PAGE)],
  ['modelNotApi', raw(200, { status: 'ok' })],
  ['modelNotApi', raw(200, '')],
  ['modelNotApi', { events: [{ greeting: 'hello' }] }],
  ['modelServerError', raw(502, PAGE)],
  ['modelServerError', { events: [{ error: 'The runner crashed.' }] }],
  ['modelBrokeOff', { events: ['{"choices":[{"del'] }],
  ['modelRejected', error(400, 'This model does not support tools.')],
])('%s is told from %j', async (code, reply) => {
  const { model } = await engineRig('openai-compatible', [reply]);
  const failure = failureOf({
    kind: 'failed',
    failure: toFailure(await testModel(model, {}).catch((e: unknown) => e)),
  });
  expect(failure.code).toBe(code);
  expect(describeFailure(failure)).not.toMatch(/<html|\{"error/);
});

test("the server's words come without the key, a stack trace or control characters, and are kept short", async () => {
  const { server, run } = await engineRig('openai-compatible', []);
  server.push(error(401, `Bad key ${server.apiKey}\u001b\n    at check (/srv/auth.js:1:1)\n${'x'.repeat(5000)}`));
  expect(failureOf(await run()).params!.detail).toMatch(/^Bad key \[API key\] x{400,500}…$/);
});

test('a prompt that Google blocks is not retried', async () => {
  const { turn, run } = await engineRig('google', [{ events: [{ promptFeedback: { blockReason: 'SAFETY' } }] }]);
  expect(failureOf(await run())).toEqual({ code: 'modelDeclined', params: { detail: 'SAFETY' } });
  expect(turn.retries).toEqual([]);
});

test('a server that wants a key says so when none was sent', async () => {
  const { model, run } = await engineRig('openai-compatible', []);
  expect(failureOf(await run({ choice: model.choice })).code).toBe('modelKeyNeeded');
});

test('a refused connection is given up soon, with the address', async () => {
  const { server, turn, run } = await engineRig('openai-compatible', []);
  await server.close();
  expect(failureOf(await run())).toMatchObject({
    code: 'modelUnreachable',
    params: { address: server.baseUrl, detail: 'ECONNREFUSED' },
  });
  expect(turn.retries).toHaveLength(2);
});

test('a redirect does not take the key to another server', async () => {
  const elsewhere = await engineRig('anthropic', [{ text: 'Hi' }]);
  const location = `${elsewhere.server.baseUrl}/messages`;
  const { run } = await engineRig('anthropic', [{ raw: { status: 307, headers: { location }, body: '' } }]);
  expect(failureOf(await run())).toMatchObject({ code: 'modelRedirected', params: { location } });
  expect(elsewhere.server.requests).toEqual([]);
});

test('a budget that runs out between tries ends the turn', async () => {
  const { server, turn, run } = await engineRig('openai-compatible', [
    { error: { status: 500, message: '', headers: NOW } },
  ]);
  turn.limitReached = () => (turn.retries.length > 0 ? { code: 'taskMinutes' } : undefined);
  expect(await run()).toEqual({ kind: 'limit', failure: { code: 'taskMinutes' } });
  expect(server.requests).toHaveLength(1);
});
