import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { checkSchema } from '#e2e/model/check-schema.ts';
import { engineRig } from '#e2e/model/engine-rig.ts';
import { MemoryTurn } from '#e2e/model/memory-turn.ts';
import { type ChatEvent, NO_USAGE } from '#shared/domain/chat.ts';
import type { ImageRef } from '#shared/domain/images.ts';
import { PROVIDERS } from '#shared/domain/models.ts';
import { acceptableSchema } from './foreign-schema.ts';

const png = (id: string): Buffer => Buffer.from(`\x89PNG${id}`, 'latin1');

function image(turn: MemoryTurn, id: string): ImageRef {
  turn.images.set(id, png(id));
  return { id, mediaType: 'image/png' };
}

function reply(text: string, ...ids: string[]): ChatEvent {
  const calls = ids.map((id) => ({ id, name: 'Read File', input: {} }));
  return { type: 'assistant', text, reasoning: '', calls, model: 'agent/other', usage: NO_USAGE };
}

function turnWithImages(screenshots: number): MemoryTurn {
  const turn = new MemoryTurn([]);
  const images = [image(turn, 'pasted')];
  turn.events.push({ type: 'user', turnId: 't', from: 'user', text: 'See @a.ts', attached: 'const a = 1;', images });
  for (let shot = 0; shot < screenshots; shot++) {
    const callId = `shot${shot}`;
    const result = { callId, status: 'ok', output: 'Taken.', images: [image(turn, callId)] } satisfies object;
    turn.events.push(reply('', callId), { ...result, type: 'tool.finished', status: 'ok' });
  }
  return turn;
}

const FOREIGN = {
  $schema: 'http://json-schema.org/draft-04/schema#',
  definitions: {
    node: {
      properties: { name: { type: 'string' }, children: { type: 'array', items: { $ref: '#/definitions/node' } } },
    },
  },
  oneOf: [
    { properties: { kind: { const: 'tree' }, root: { $ref: '#/definitions/node' } }, required: ['kind', 'gone'] },
    { properties: { kind: { const: 'list' }, tags: { type: ['array', 'null'] }, any: true } },
  ],
};

describe.each(PROVIDERS)('%s', (provider) => {
  test("gets the attached text, the user's images and the latest few of the tools'", async () => {
    const { server, run } = await engineRig(provider, [{ text: 'Seen.' }], turnWithImages(5));
    expect(await run()).toEqual({ kind: 'replied' });
    const { messages, images } = server.requests[0]!;
    expect(messages[0]!.text).toBe('See @a.ts\n\nconst a = 1;');
    expect(images.map(({ data }) => data)).toEqual(['pasted', 'shot2', 'shot3', 'shot4'].map(png));
    expect(messages[2]!.text).toContain('not shown: 1');
    const holder = provider === 'anthropic' || provider === 'openai' ? 'tool' : 'user';
    expect(messages.at(-1)).toMatchObject({ role: holder, images: [{ mediaType: 'image/png' }] });
  });

  test("takes an MCP server's schema", async () => {
    const { server, turn, run } = await engineRig(provider, [{ text: 'Fine.' }]);
    turn.tools.push({ name: 'plant', description: 'Plant.', input: z.unknown(), jsonSchema: FOREIGN });
    expect(await run()).toEqual({ kind: 'replied' });
    expect(server.requests[0]!.schemas.plant).toMatchObject({
      properties: {
        kind: { anyOf: [{ enum: ['tree'] }, { enum: ['list'] }] },
        root: { type: 'object', properties: { name: { type: 'string' } } },
      },
    });
  });

  test("goes on from an external agent's log, whose calls, words and results interleave", async () => {
    const turn = new MemoryTurn('Fix it');
    const done = (callId: string): ChatEvent => ({ type: 'tool.finished', callId, status: 'ok', output: callId });
    turn.events.push(reply('First.'), reply('', 'a'), reply('Second.'), reply('', 'b'), done('b'), done('a'));
    turn.events.push({ type: 'writes.forbidden', paths: ['a.ts'] });
    const { server, run } = await engineRig(provider, [{ text: 'Fine.' }], turn);
    expect(await run()).toEqual({ kind: 'replied' });
    expect(server.requests[0]!.messages.map(({ text }) => text)).toEqual([
      'Fix it',
      'First.',
      'a',
      'Second.',
      'b',
      '[These files changed while changing files was forbidden: a.ts.]',
    ]);
  });
});

test.each([
  [400, 'unknown variant, expected `text`'],
  [404, 'No endpoints found that support image input'],
  [500, 'image input is not supported'],
])('a model that answers images with %i is asked without them, and the user is told once', async (status, message) => {
  const { server, turn, run } = await engineRig(
    'openai-compatible',
    ({ images }) => (images.length > 0 ? { error: { status, message } } : { text: 'Blind.' }),
    turnWithImages(1),
  );
  expect(await run()).toEqual({ kind: 'replied' });
  turn.say('Go on');
  expect(await run()).toEqual({ kind: 'replied' });
  expect(server.requests.map(({ images }) => images.length)).toEqual([2, 0, 0]);
  expect(turn.events.filter(({ type }) => type === 'note')).toMatchObject([
    { failure: { code: 'modelBlind', params: { detail: message } } },
  ]);
});

test('a refusal that the images did not cause is reported as it is', async () => {
  const { turn, run } = await engineRig(
    'openai',
    () => ({ error: { status: 400, message: 'No.' } }),
    turnWithImages(0),
  );
  expect(await run()).toMatchObject({ failure: { code: 'modelRejected' } });
  expect(turn.events.map(({ type }) => type)).toEqual(['user']);
});

test('an image whose file is gone is only mentioned', async () => {
  const { server, turn, run } = await engineRig('anthropic', [{ text: 'Fine.' }], turnWithImages(0));
  turn.images.clear();
  await run();
  expect(server.requests[0]!.messages).toEqual([{ role: 'user', text: expect.stringContaining('not shown: 1') }]);
});

test('any schema becomes one that every provider takes', async () => {
  const { schema } = fc.letrec<{ schema: unknown }>((tie) => {
    const some = fc.array(tie('schema'), { maxLength: 2 });
    const keywords = {
      type: fc.constantFrom<unknown>('object', 'array', 'string', 'any', ['array', 'object', 'null'], 7),
      properties: fc.dictionary(fc.constantFrom('a', 'b', '$ref'), tie('schema')),
      items: fc.oneof(tie('schema'), some),
      required: fc.constantFrom<unknown>(true, ['a', 'z']),
      $ref: fc.constantFrom('#', '#/properties/a', '#/nowhere', 'other.json'),
      enum: fc.constantFrom<unknown>([], [1, null], ['x']),
      oneOf: some,
      allOf: some,
    };
    return {
      schema: fc.oneof({ maxDepth: 3 }, fc.jsonValue({ maxDepth: 0 }), fc.record(keywords, { requiredKeys: [] })),
    };
  });
  await fc.assert(
    fc.property(schema, fc.constantFrom(...PROVIDERS), (source, provider) => {
      expect(() => checkSchema(acceptableSchema({ ...(source as object) }, provider), provider)).not.toThrow();
    }),
  );
});
