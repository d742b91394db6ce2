import { expect, test } from 'vitest';
import { useAppearance } from '../ui/appearance.ts';
import { currentWords } from './words.ts';

function wordsIn(language: 'en' | 'ru') {
  useAppearance.setState({ language });
  return currentWords();
}

test('counts take their plural form', () => {
  const errors = (language: 'en' | 'ru', counts: number[]) =>
    counts.map((count) => wordsIn(language).t('jobs.errors', { count }));
  expect(errors('en', [1, 1200])).toEqual(['1 error', '1,200 errors']);
  expect(errors('ru', [1, 3, 11, 21])).toEqual(['1 ошибка', '3 ошибки', '11 ошибок', '21 ошибка']);
});

test.each(['<b>&', '{{name}}', '$t(common.close)', "$& $'", 'C:\\a.b'])('the name %s stays as it is', (name) => {
  expect(wordsIn('en').t('projects.close', { name })).toBe(`Close ${name}`);
});

test.each([
  [-5, '0.0 s'],
  [1000, '1.0 s'],
  [9960, '10 s'],
  [59_600, '1:00'],
  [125_000, '2:05'],
  [3_725_000, '1:02:05'],
])('%i ms is %s', (milliseconds, text) => {
  expect(wordsIn('en').duration(milliseconds)).toBe(text);
});

test('Russian durations have a comma', () => {
  expect(wordsIn('ru').duration(1240)).toBe('1,2 с');
});
