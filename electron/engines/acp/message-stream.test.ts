import { PassThrough, Readable } from 'node:stream';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { messageStream } from './message-stream.ts';

test('messages come out whole and in order, whatever noise lies between and wherever the pipe cuts', async () => {
  const piece = fc.record({
    noise: fc.constantFrom('', '\uFEFF', 'Hello\n', '{"a":1}\r\n', 'Loading… ', '{ broken\n'),
    text: fc.string({ unit: 'grapheme' }),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(piece, { maxLength: 5 }), fc.integer({ min: 1, max: 50 }), async (pieces, size) => {
      const messages = pieces.map(({ text }) => ({ jsonrpc: '2.0', method: 'say', params: { text } }));
      const bytes = Buffer.from(pieces.map(({ noise }, index) => noise + JSON.stringify(messages[index])).join('\r\n'));
      const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) =>
        bytes.subarray(at * size, (at + 1) * size),
      );
      const heard: string[] = [];
      const listener = {
        onMessage: () => undefined,
        onOverflow: () => undefined,
        onNoise: (line) => heard.push(line.trim()),
      };
      const { readable } = messageStream(
        Readable.from(chunks, { objectMode: false }).setEncoding('utf8'),
        new PassThrough(),
        listener,
      );
      expect(await Array.fromAsync(readable)).toEqual(messages);
      expect(heard).toEqual(pieces.map(({ noise }) => noise.trim()).filter(Boolean));
    }),
  );
});
