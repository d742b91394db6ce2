import { expect, test } from 'vitest';
import { parseWholeNumber } from './whole-number.ts';

test.each(['250000', ' 250,000 ', '250 000', (250_000).toLocaleString('ru')])('“%s” is 250,000', (text) => {
  expect(parseWholeNumber(text)).toBe(250_000);
});

test.each(['', '1,5', '128.000', '0x1000', '1e5', '-3', '128k'])('“%s” is not guessed at', (text) => {
  expect(parseWholeNumber(text)).toBeNaN();
});
