import { expect, test } from 'vitest';
import { parsePatch } from './parse-patch.ts';

test('numbers the lines of each hunk, and takes no content for a header', () => {
  const patch = [
    '@@ -3,2 +3,3 @@',
    ' kept\r',
    '--- a rule',
    '+++i;',
    '+@@ -1 +1 @@',
    '@@ -20 +21 @@',
    '-old',
    '\\ No newline at end of file',
    '+new',
    '',
  ];
  expect(parsePatch(patch.join('\n'))).toEqual([
    { kind: 'context', text: 'kept', number: 3 },
    { kind: 'removed', text: '-- a rule', number: 4 },
    { kind: 'added', text: '++i;', number: 4 },
    { kind: 'added', text: '@@ -1 +1 @@', number: 5 },
    { kind: 'gap', text: '' },
    { kind: 'removed', text: 'old', number: 20 },
    { kind: 'added', text: 'new', number: 21 },
  ]);
});
