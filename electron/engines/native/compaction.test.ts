import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { completionChunk } from '#e2e/model/chat-completions.ts';
import { engineRig } from '#e2e/model/engine-rig.ts';
import { MemoryTurn } from '#e2e/model/memory-turn.ts';
import type { ModelRequest, ScriptedReply } from '#e2e/model/scripted-model.ts';
import { type ChatEvent, NO_USAGE } from '#shared/domain/chat.ts';
import { PROVIDERS, type Provider } from '#shared/domain/models.ts';
import { cutPoints } from './compaction.ts';
import { transcribe } from './summary.ts';

const TASK = 'Почини сборку, and keep `total()` exactly as it is.';
const STEPS = 'Steps: 1. fix the cart';
const WINDOW = 8000;
const NAMES_WINDOW = `This model's maximum context length is ${WINDOW} tokens.`;
const NAMES_NOTHING = 'Your input exceeds the context window of this model.';

const filler = (tokens: number): string => 'word'.repeat(tokens);
const isSummary = ({ tools }: ModelRequest): boolean => tools.length === 0;
const textOf = ({ messages }: ModelRequest): string => messages.map(({ text }) => text).join('\n');
const ofType = <Type extends ChatEvent['type']>(turn: MemoryTurn, type: Type) =>
  turn.events.filter((event): event is Extract<ChatEvent, { type: Type }> => event.type === type);

function call(id: string): ChatEvent {
  const calls = [{ id, name: 'read_file', input: { path: `${id}.ts` } }];
  return { type: 'assistant', text: '', reasoning: '', calls, model: 'another/model', usage: NO_USAGE };
}
const result = (callId: string, output = ''): ChatEvent => ({ type: 'tool.finished', callId, status: 'ok', output });

function longTurn(exchanges: number, tokens = 500): MemoryTurn {
  const turn = new MemoryTurn(TASK);
  turn.essentials = () => STEPS;
  for (let at = 0; at < exchanges; at++) turn.events.push(call(`c${at}`), result(`c${at}`, filler(tokens)));
  return turn;
}

interface Options {
  provider?: Provider;
  /** Whether the settings name the window. */
  known?: boolean;
  refusal?: string;
  summary?: ScriptedReply;
  replies?: ScriptedReply[];
}

/** A server that refuses whatever exceeds its window. */
async function smallModel(turn: MemoryTurn, options: Options = {}) {
  const {
    provider = 'openai-compatible',
    refusal = NAMES_NOTHING,
    summary = { text: 'Notes.' },
    replies = [],
  } = options;
  const refused: ModelRequest[] = [];
  const script = (request: ModelRequest): ScriptedReply => {
    if (request.bytes / 4 <= WINDOW) return isSummary(request) ? summary : (replies.shift() ?? { text: 'Done.' });
    refused.push(request);
    return { error: { status: 400, message: refusal } };
  };
  const { server, model, run } = await engineRig(provider, script, turn);
  const choice = { ...model.choice, contextWindow: options.known ? WINDOW : undefined };
  return { server, refused, run: () => run({ ...model, choice }) };
}

describe.each(PROVIDERS)('%s', (provider) => {
  test('one long turn is compacted ahead of time, again and again, and keeps its task and essentials', async () => {
    const turn = longTurn(0);
    const step = { reasoning: 'Next.', calls: [{ name: 'read_file', input: { path: filler(400) } }] };
    const replies = Array.from({ length: 20 }, () => step);
    const { server, refused, run } = await smallModel(turn, { provider, known: true, replies });
    expect(await run()).toEqual({ kind: 'replied' });
    expect([...refused, ...server.rejections]).toEqual([]);

    const compactions = ofType(turn, 'context.compacted');
    expect(compactions.length).toBeGreaterThan(1);
    expect(compactions.length).toBeLessThan(6);
    expect(compactions[0]).toMatchObject({ usage: { requests: 1 }, context: { window: WINDOW } });
    expect(textOf(server.requests.findLast(isSummary)!)).toContain('Notes on what came before:\nNotes.');
    const last = server.requests.at(-1)!;
    for (const kept of [TASK, STEPS, 'Notes.']) expect(last.messages[0]!.text.split(kept)).toHaveLength(2);
    expect(last.messages.at(-1)!.text).toContain(filler(400));
    expect(turn.replies).toHaveLength(21);
  });
});

test.each([
  NAMES_WINDOW,
  `prompt is too long: 99999 tokens > ${WINDOW} maximum`,
  `The input token count (99999) exceeds the maximum number of tokens allowed (${WINDOW}).`,
  `request (99999 tokens) exceeds the available context size (${WINDOW} tokens)`,
])('the window in "%s" is learnt, also for the next turn', async (refusal) => {
  const turn = longTurn(40);
  const { refused, run } = await smallModel(turn, { refusal });
  expect(await run()).toEqual({ kind: 'replied' });
  expect(turn.replies.at(-1)!.context!.window).toBe(WINDOW);
  turn.say(filler(WINDOW));
  expect(await run()).toEqual({ kind: 'replied' });
  expect(refused).toHaveLength(1);
});

test('a history far too long to summarise, for a window that nobody names, goes on', async () => {
  const turn = longTurn(400);
  const { server, run } = await smallModel(turn);
  expect(await run()).toEqual({ kind: 'replied' });
  expect(textOf(server.requests.at(-1)!)).toContain(TASK);
  expect(turn.replies.at(-1)!.context).not.toHaveProperty('window');
});

test.each<ScriptedReply>([
  { text: '' },
  { error: { status: 400, message: 'No.' } },
  { error: { status: 500, message: 'Crashed.', headers: { 'retry-after': '0' } } },
])('the summary %j is replaced by excerpts, and the user is told', async (summary) => {
  const turn = longTurn(20);
  const { server, run } = await smallModel(turn, { known: true, summary });
  expect(await run()).toEqual({ kind: 'replied' });
  expect(ofType(turn, 'note')).toMatchObject([{ failure: { code: 'modelSummaryFailed' } }]);
  for (const kept of [TASK, STEPS, 'c0.ts']) expect(textOf(server.requests.at(-1)!)).toContain(kept);
});

test('a summary that never ends is cut', async () => {
  const { refused, run } = await smallModel(longTurn(20), { known: true, summary: { text: filler(30_000) } });
  expect(await run()).toEqual({ kind: 'replied' });
  expect(refused).toEqual([]);
});

test('a spent quota, a stop and a budget leave the history as it was', async () => {
  const turn = longTurn(20);
  const { server, run } = await smallModel(turn, { known: true });
  server.push({ error: { status: 402, message: 'Add funds.' } });
  expect(await run()).toMatchObject({ failure: { code: 'modelQuota' } });
  turn.limitReached = () => ({ code: 'taskMinutes' });
  expect(await run()).toEqual({ kind: 'limit', failure: { code: 'taskMinutes' } });

  turn.limitReached = () => undefined;
  server.push({ text: 'Half of the no', hold: new Promise(() => {}) });
  const running = run();
  await expect.poll(() => server.requests.length).toBe(2);
  turn.controller.abort();
  expect(await running).toEqual({ kind: 'stopped' });
  expect(turn.events).toEqual(longTurn(20).events);
  expect(turn.draft.text).toBe('');
});

describe.each([true, false])('with the window known: %s', (known) => {
  test('one huge message loses its middle, the user is told, and the chat goes on', async () => {
    const turn = new MemoryTurn(`Start ${'ошибка 👀 '.repeat(30_000)} end.`);
    const { server, run } = await smallModel(turn, { known });
    expect(await run()).toEqual({ kind: 'replied' });
    expect(textOf(server.requests.at(-1)!)).toMatch(/^Start .*left out.* end\.$/s);
    turn.say('And now?');
    expect(await run()).toEqual({ kind: 'replied' });
    expect(textOf(server.requests.at(-1)!)).toMatch(/Start .*And now\?$/s);
    expect(ofType(turn, 'note').filter(({ failure }) => failure.code === 'modelMessageCut')).toHaveLength(1);
  });

  test('one huge result is trimmed, and the task is not', async () => {
    const { server, run } = await smallModel(longTurn(1, 50_000), { known });
    expect(await run()).toEqual({ kind: 'replied' });
    const { messages } = server.requests.at(-1)!;
    expect(messages.map(({ text }) => text)).toEqual([TASK, '', expect.stringContaining('left out')]);
    expect(messages[2]!.text.length).toBeGreaterThan(WINDOW);
  });

  test('one reply with too many calls to keep is summarised whole', async () => {
    const turn = longTurn(0);
    const calls = Array.from({ length: 400 }, (_, at) => ({ name: 'read_file', input: { path: `${at}.ts` } }));
    const { run } = await smallModel(turn, { known, replies: [{ calls }] });
    expect(await run()).toEqual({ kind: 'replied' });
    expect(ofType(turn, 'context.compacted')[0]!.keptFrom).toBe(402);
  });

  test('instructions that fill the window fail at once', async () => {
    const turn = Object.assign(new MemoryTurn(), { instructions: filler(WINDOW) });
    const { server, run } = await smallModel(turn, { known });
    expect(await run()).toMatchObject({ failure: { code: 'modelContextTooLong' } });
    expect(server.requests).toHaveLength(1);
  });
});

test("the server's count starts a compaction where the estimate would not", async () => {
  const turn = longTurn(4, 200);
  const replies = [{ calls: [{ name: 'read_file' }], usage: { inputTokens: WINDOW * 0.9 } }];
  await (await smallModel(turn, { known: true, replies })).run();
  expect(ofType(turn, 'context.compacted')).toHaveLength(1);
});

test('a long chat that Ollama cut in silence is compacted to the window that it showed', async () => {
  const turn = longTurn(0);
  for (const id of 'abcdefghijklmnopqrst') turn.events.push(call(id), result(id, 'a word '.repeat(500)));
  const usage = { prompt_tokens: WINDOW, completion_tokens: 1 };
  const events = [{ ...completionChunk({ content: 'Half blind.' }, 'stop'), system_fingerprint: 'fp_ollama', usage }];
  const { server, run } = await smallModel(turn);
  server.push({ events });
  expect(await run()).toEqual({ kind: 'replied' });
  expect(ofType(turn, 'note')).toMatchObject([{ failure: { code: 'modelContextDropped' } }]);
  expect(turn.replies.slice(20)).toMatchObject([{ text: 'Done.', context: { window: WINDOW } }]);
});

test('a transcript loses its oldest output first', () => {
  const events = [
    ...longTurn(0).events,
    call('a'),
    result('a', 'old'.repeat(900)),
    call('b'),
    result('b', filler(500)),
  ];
  const transcript = transcribe(undefined, events, 800);
  for (const kept of [TASK, 'a.ts', filler(500)]) expect(transcript).toContain(kept);
  expect(transcript.length).toBeLessThanOrEqual(3200);
});

test('no cut parts a call from its result, however they interleave', async () => {
  await fc.assert(
    fc.property(fc.shuffledSubarray([...'aabbccdd'.split(''), '', ''], { minLength: 4 }), (order) => {
      const log = order.map((id, at): ChatEvent => {
        if (!id) return { type: 'user', turnId: `t${at}`, text: 'Go on', from: 'user' };
        return order.indexOf(id) === at ? call(id) : result(id);
      });
      const whole = (cut: number): boolean => !order.slice(cut).some((id) => id && order.indexOf(id) < cut);
      const starts = log.flatMap(({ type }, at) => (at > 0 && type !== 'tool.finished' ? at : []));
      expect(cutPoints(log, 0)).toEqual(starts.filter(whole));
    }),
  );
});
