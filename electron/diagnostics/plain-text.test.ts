import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { plainText } from './plain-text.ts';

test.each([
  ['colours', '\x1b[1;31merror\x1b[0m\x1b[K: \x1b[38:5:9mx\x1b(B', 'error: x'],
  ['links with either ending', '\x1b]8;;file:///a\x07a.c\x1b]8;;\x1b\\:1', 'a.c:1'],
  ['line ends', 'a\r\nb\r\r\nc\n', 'a\nb\nc\n'],
  ['a progress bar', 'building 10%\rbuilding 99%\rdone\n', 'done\n'],
  ['an erased line', 'a.js\x1b[2K\x1b[1Gb.js\n⠙\x1b[1G\x1b[0K', 'b.js\n'],
  ['lines drawn again', 'kept\n1 of 2\n\x1b[1A\x1b[K2 of 2\n', 'kept\n2 of 2\n'],
  ['a row that the cursor only passes', 'kept\n\x1b[1F\nnext', 'kept\nnext'],
  ['backspaces and bells', 'ab\bc\x07\0\td', 'ac\td'],
  ['spaces and rows skipped by moving the cursor', 'a\x1b[3Cb\x1b[5;1Hc', 'a   b\n\nc'],
  ['a backspace after an emoji', 'a😀\bb\b\b\bc', 'c'],
  ['a byte-order mark', '\ufeffпривет', 'привет'],
])('resolves %s', (_, output, text) => {
  expect(plainText(output)).toBe(text);
});

test('a long line of backspaces is resolved', () => {
  expect(plainText('abc\b'.repeat(700_000))).toBe('ab'.repeat(700_000));
});

test('leaves no control character but tabs and line breaks', async () => {
  const piece = fc.constantFrom(
    '\x1b',
    '[',
    ']',
    '2',
    ';',
    'm',
    'K',
    'A',
    'H',
    '\r',
    '\n',
    '\b',
    '\x07',
    '\x9b',
    'я',
    '\\',
  );
  await fc.assert(
    fc.property(fc.array(piece, { maxLength: 40 }), (pieces) => {
      expect(plainText(pieces.join(''))).not.toMatch(/[\0-\x08\x0b-\x1f\x7f-\x9f]/);
    }),
  );
});
