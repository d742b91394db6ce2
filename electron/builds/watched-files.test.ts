import { expect, test } from 'vitest';
import { namedFiles, WatchedFiles } from './watched-files.ts';

test.each([
  [undefined, '.config/x', true],
  [undefined, '.greenloop/build.parser', false],
  [undefined, '.greenloop/check.sh', true],
  [['src/**'], 'src/.hidden/а б.ts', true],
  [['src/**'], 'test/a.ts', false],
  [['src/**', '!**/*.md'], 'src/a.md', false],
  [['!docs/**'], 'src/a.ts', true],
  [['!docs/**'], 'docs/a.ts', false],
  [['app/(checkout)/**'], 'app/(checkout)/page.tsx', true],
  [['app/[id]/**'], 'app/[id]/page.tsx', true],
])('%j watches %s: %s', (globs, path, expected) => {
  expect(new WatchedFiles(globs).update(path, null, 'a')).toBe(expected);
});

test('the fingerprint follows the contents, not the steps', () => {
  const files = new WatchedFiles(undefined);
  const start = files.fingerprint;
  files.update('a', '1', '2');
  files.update('b', '2', '1');
  expect(files.fingerprint).not.toBe(start);
  files.update('a', '2', '1');
  files.update('b', '1', '2');
  expect(files.fingerprint).toBe(start);
});

test('only plain names are followed past the ignore files', () => {
  expect(namedFiles(['.env', 'src/**', '!a.txt', '*.json'])).toEqual(['.env']);
});
