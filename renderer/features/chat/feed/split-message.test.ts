import { expect, test } from 'vitest';
import { splitMessage } from './split-message.ts';

const text = (value: string) => ({ kind: 'text', text: value });
const code = (info: string, value: string) => ({ kind: 'code', info, code: value });

test.each([
  ['  indented *as typed*\n\nmore', [text('  indented *as typed*\n\nmore')]],
  [
    'Fix:\r\n\r\n```build.log\r\na\r\n\r\nb\r\n```\r\n\r\nThanks',
    [text('Fix:'), code('build.log', 'a\n\nb'), text('Thanks')],
  ],
  ['````мои файлы/a.md\n```js\nx\n```\n````', [code('мои файлы/a.md', '```js\nx\n```')]],
  ['```\nnever closed', [code('', 'never closed')]],
  ['```inline``` on a line', [text('```inline``` on a line')]],
])('splits %j', (message, parts) => {
  expect(splitMessage(message)).toEqual(parts);
});
