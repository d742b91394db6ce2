import { expect, test } from 'vitest';
import { isQuoted } from './conditions.ts';

const SAID = [
  "Draw a red\r\n  sun. Don't use gradients, keep it flat. No text and use layers.\nЭто важно: не добавляй облака",
  'Add no more than 3 boats',
  '背景は青にして',
];

test.each([
  ['a red sun', true],
  ["Don't use gradients", true],
  ['keep it flat.', true],
  ['use layers', true],
  ['не добавляй облака', true],
  ['青にして', true],
  ['A red sun', false],
  ['a crimson sun', false],
  ['use gradients', false],
  ['gradients', false],
  ['добавляй облака', false],
  ['more than 3 boats', false],
  ['raw a red su', false],
  ['облака Add', false],
  ['.', false],
])('%j counts as a quotation: %s', (condition, expected) => {
  expect(isQuoted(condition, SAID)).toBe(expected);
});
