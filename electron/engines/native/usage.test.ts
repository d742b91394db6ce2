import { expect, test } from 'vitest';
import { engineRig } from '#e2e/model/engine-rig.ts';
import type { ScriptedReply } from '#e2e/model/scripted-model.ts';
import type { AssistantReply } from '#shared/domain/chat.ts';
import type { ModelChoice } from '#shared/domain/models.ts';
import { createNativeEngine } from './native-engine.ts';

const COUNTED = { inputTokens: 10_000, cachedTokens: 6000, outputTokens: 1000 };

/** Whatever address the choice has, the request goes to the scripted server and nowhere else. */
async function replyOf(choice: ModelChoice, usage: ScriptedReply['usage'] = COUNTED): Promise<AssistantReply> {
  const { server, turn } = await engineRig(choice.provider, [{ text: 'Hi', usage }]);
  const toServer: typeof fetch = (input, init) =>
    fetch((input as string).replace(/^.*?\/v1(beta)?(?=\/)/, server.baseUrl), init);
  await createNativeEngine({ choice, apiKey: server.apiKey }, { fetch: toServer }).takeTurn(turn);
  return turn.replies[0]!;
}

test.each<[ModelChoice, number, number]>([
  [{ provider: 'anthropic', name: 'claude-haiku-4-5' }, 4000 * 1 + 6000 * 0.1 + 1000 * 5, 200_000],
  [{ provider: 'openai', name: 'gpt-4o' }, 4000 * 2.5 + 6000 * 1.25 + 1000 * 10, 128_000],
  [{ provider: 'google', name: 'gemini-2.5-flash' }, 4000 * 0.3 + 6000 * 0.03 + 1000 * 2.5, 1_048_576],
  [
    { provider: 'openai-compatible', name: 'gpt-4o', baseUrl: 'https://api.openai.com/v1', contextWindow: 50_000 },
    4000 * 2.5 + 6000 * 1.25 + 1000 * 10,
    50_000,
  ],
])('%j is priced with its cached tokens at their own rate', async (choice, millionths, window) => {
  const { usage, context } = await replyOf(choice);
  expect(usage).toEqual({ ...COUNTED, requests: 1, cost: expect.closeTo(millionths / 1e6, 9) });
  expect(context).toEqual({ used: 11_000, window });
});

test.each<ModelChoice>([
  { provider: 'openai', name: 'no-such-model' },
  { provider: 'openai-compatible', name: 'gpt-4o', baseUrl: 'http://localhost/v1' },
  { provider: 'anthropic', name: 'claude-haiku-4-5', baseUrl: 'https://gateway.example/v1' },
])('the price and the window of %j stay unknown', async (choice) => {
  const { usage, context } = await replyOf(choice);
  expect(usage).toEqual({ ...COUNTED, requests: 1 });
  expect(context).toEqual({ used: 11_000 });
});

test.each([null, { inputTokens: 10, cachedTokens: 500 }])('the counts %j are given no price', async (usage) => {
  const reply = await replyOf({ provider: 'openai', name: 'gpt-4o' }, usage);
  expect(reply.text).toBe('Hi');
  expect(reply.usage).not.toHaveProperty('cost');
});
