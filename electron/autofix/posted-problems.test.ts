import { expect, test } from 'vitest';
import { temporaryProject } from '#e2e/support/project.ts';
import { problemsMessage } from './messages.ts';
import { logKey, postedKeys } from './posted-problems.ts';

const wrong = (line, message = 'wrong') => ({ severity: 'error', file: 'a b.ts', line, code: 'E1', message });
const failing = (name, message) => ({ severity: 'error', file: 'a.test.ts', line: 3, test: name, message });
const raw = (message) => ({ severity: 'error', unparsed: true, message });
const said = (text) => ({ type: 'user', text });

test.each([
  [[wrong(1, 'wrong\n  1 | a')], [wrong(9, 'wrong\n  9 | b')], true],
  [[wrong(1), wrong(2, 'other')], [wrong(2, 'other'), wrong(1)], true],
  [[failing('adds', '1 is not 2')], [failing('adds', '3 is not 2')], true],
  [[raw('failed\nafter 12 ms')], [raw('failed\nafter 340 ms')], true],
  [[wrong(1)], [wrong(1), wrong(2)], false],
  [[failing('adds', 'no')], [failing('rounds', 'no')], false],
  [[raw('failed\none thing')], [raw('failed\nanother')], false],
])('%j posted, %j now: the same is %s', async (posted, now, same) => {
  const { text } = await problemsMessage(temporaryProject(), { kind: 'build', name: 'b', command: 'c' }, posted);
  expect(postedKeys([said(text)]).has(logKey(now))).toBe(same);
});

test('only the last ten messages count', () => {
  const log = said('```build.log\r\na b.ts:1: error E1: wrong\r\n```');
  const later = (count) => postedKeys([log, ...Array.from({ length: count }, () => said('Hello'))]);
  expect([later(9).has(logKey([wrong(5)])), later(10).size]).toEqual([true, 0]);
});
