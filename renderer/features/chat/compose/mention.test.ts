import { expect, test } from 'vitest';
import { completeMention, mentionAt } from './mention.ts';

/** `|` is the caret. */
function at(marked: string) {
  const text = marked.replace('|', '');
  return { text, mention: mentionAt(text, marked.indexOf('|')) };
}

test.each([
  ['@|', ''],
  ['see @src/ca|', 'src/ca'],
  ['one\n(@кор|', 'кор'],
  ['@"my no|', 'my no'],
  ['@node_modules/@types/no|', 'node_modules/@types/no'],
  ['ann@example|', undefined],
  ['@cart.ts |', undefined],
  ['@"my notes.md"|', undefined],
  ['|@cart', undefined],
])('in %j the query is %j', (marked, query) => {
  expect(at(marked).mention?.query).toBe(query);
});

test.each([
  ['see @ca|', 'src/cart.ts', 'see @src/cart.ts |'],
  ['@ca|rt and more', 'src/cart.ts', '@src/cart.ts |and more'],
  ['(@ca|)', 'cart.ts', '(@cart.ts |)'],
  ['@no|', 'my notes.md', '@"my notes.md" |'],
  ['@"my n|otes" too', 'my notes.md', '@"my notes.md" |too'],
  ['@"my n| and @"b c"', 'my notes.md', '@"my notes.md" |and @"b c"'],
])('%j with %j becomes %j', (marked, path, expected) => {
  const { text, mention } = at(marked);
  const done = completeMention(text, mention!, path);
  expect(`${done.text.slice(0, done.caret)}|${done.text.slice(done.caret)}`).toBe(expected);
});
