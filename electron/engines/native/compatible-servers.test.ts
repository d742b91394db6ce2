import { describe, expect, test } from 'vitest';
import { completionChunk } from '#e2e/model/chat-completions.ts';
import { engineRig } from '#e2e/model/engine-rig.ts';
import { MemoryTurn } from '#e2e/model/memory-turn.ts';
import type { ScriptedReply } from '#e2e/model/scripted-model.ts';

const piece = (fields: object, name: string | undefined, text: string) => ({
  ...fields,
  function: { name, arguments: text },
});

function calling(...pieces: object[]): ScriptedReply {
  return { events: [...pieces.map((call) => completionChunk({ tool_calls: [call] })), completionChunk({}, 'stop')] };
}

test.each<[string, (call: number) => object, (call: number) => object, string | undefined]>([
  ['no id', (index) => ({ index }), (index) => ({ index }), undefined],
  ['no index', (call) => ({ id: `id${call}` }), () => ({}), undefined],
  ['neither', () => ({}), () => ({}), undefined],
  ['one index for all', (call) => ({ index: 0, id: `id${call}` }), () => ({ index: 0 }), undefined],
  ['empty ids and names later', (index) => ({ index, id: `id${index}` }), (index) => ({ index, id: '' }), ''],
  ['empty ids and names, and no index', () => ({ id: '' }), () => ({ id: '' }), ''],
])(
  'calls streamed with %s are assembled, and run although the reply ends with "stop"',
  async (_, first, later, name) => {
    const pieces = ['a', 'b'].flatMap((path, call) => [
      piece(first(call), 'read_file', '{"path":'),
      piece(later(call), name, `"${path}"}`),
    ]);
    const { server, run } = await engineRig('openai-compatible', [calling(...pieces), { text: 'Done.' }]);
    expect(await run()).toEqual({ kind: 'replied' });
    expect(server.requests[1]!.messages.slice(2).map(({ text }) => text)).toEqual([
      'ran {"path":"a"}',
      'ran {"path":"b"}',
    ]);
  },
);

test.each([
  ['', 'ran {}'],
  ['null', 'ran {}'],
  ['["a"]', expect.stringContaining('got array')],
  ['"a"', expect.stringContaining('got string')],
  ['{"path":"a"}}', expect.stringContaining('not a valid JSON object')],
])('the arguments %j leave a valid history', async (rawInput, told) => {
  const { server, run } = await engineRig('openai-compatible', [
    { calls: [{ name: 'functions.read file', rawInput }] },
    { text: 'Done.' },
  ]);
  expect(await run()).toEqual({ kind: 'replied' });
  expect(server.requests[1]!.messages.at(-1)!.text).toEqual(told);
});

test('reasoning is not sent back to a server that calls it by another name', async () => {
  const events = [completionChunk({ reasoning: 'Private thought.' }), ...calling(piece({}, 'read_file', '{}')).events!];
  const { server, turn, run } = await engineRig('openai-compatible', [{ events }, { text: 'Done.' }]);
  await run();
  expect(turn.replies[0]!.reasoning).toBe('Private thought.');
  expect(JSON.stringify(server.requests[1]!.body)).not.toContain('Private thought.');
});

test('a stream with the wrong content type, and an answer in one piece, are both read', async () => {
  const message = { role: 'assistant', content: null, tool_calls: [piece({ id: 'x' }, 'read_file', '{"path":"a"}')] };
  const { turn, run } = await engineRig('openai-compatible', [
    { raw: { headers: { 'content-type': 'application/json' }, body: JSON.stringify({ choices: [{ message }] }) } },
    { raw: { body: `data: ${JSON.stringify(completionChunk({ content: 'Done.' }, 'stop'))}\n\n` } },
  ]);
  expect(await run()).toEqual({ kind: 'replied' });
  expect(turn.replies).toMatchObject([{ calls: [{ input: { path: 'a' } }] }, { text: 'Done.' }]);
});

test('a server that refuses the output cap is asked without it from then on', async () => {
  const { server, run } = await engineRig('openai-compatible', [
    { error: { status: 400, message: 'The valid range of max_tokens is [1, 8192].' } },
    { calls: [{ name: 'read_file' }] },
    { text: 'Done.' },
  ]);
  expect(await run()).toEqual({ kind: 'replied' });
  expect(server.requests.map(({ body }) => 'max_tokens' in (body as object))).toEqual([true, false, false]);
});

test('a reply that never ends is cut even if the server ignores the cap', async () => {
  const { turn, run } = await engineRig('openai-compatible', [
    { text: 'again '.repeat(100_000), hold: new Promise(() => {}) },
  ]);
  expect(await run()).toEqual({ kind: 'limit', failure: { code: 'replyCut' } });
  expect(turn.replies[0]!.text.length).toBeLessThan(350_000);
});

test('a reply that a filter withheld is a failure', async () => {
  const { run } = await engineRig('openai-compatible', [{ events: [completionChunk({}, 'content_filter')] }]);
  expect(await run()).toMatchObject({ failure: { code: 'modelDeclined' } });
});

describe('a small window', () => {
  const code = 'const total = items.reduce((sum, item) => sum + item.price, 0);\n'.repeat(700);

  async function ending(prompt: string, prompt_tokens: number | undefined, system_fingerprint?: string) {
    const usage = { prompt_tokens, completion_tokens: 1 };
    const events = [{ ...completionChunk({ content: 'Hi' }, 'stop'), system_fingerprint, usage }];
    return (await engineRig('openai-compatible', [{ events }], new MemoryTurn(prompt))).run();
  }

  test.each([2050, 4096])('is reported when Ollama counts %i tokens of a long prompt', async (counted) => {
    expect(await ending(code, counted, 'fp_ollama')).toMatchObject({
      kind: 'failed',
      failure: { code: 'modelContextDropped', params: { counted, suggested: 32_768 } },
    });
  });

  test.each([
    ['Ollama read it all', code, 12_000, 'fp_ollama'],
    ['Ollama counted next to nothing', code, 10, 'fp_ollama'],
    ['Ollama counted nothing', code, undefined, 'fp_ollama'],
    ['the prompt packs into few tokens', `${'='.repeat(200)}${' '.repeat(200)}\n`.repeat(200), 1500, 'fp_ollama'],
    ['another server reports a small count', code, 4096, undefined],
  ])('is not reported when %s', async (_, prompt, counted, fingerprint) => {
    expect(await ending(prompt, counted, fingerprint)).toEqual({ kind: 'replied' });
  });
});
