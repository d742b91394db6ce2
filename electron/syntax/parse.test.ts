import { setImmediate as nextTurn } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { ParseGivenUp, withSyntaxTree } from './parse.ts';

const rootType = (grammar, text) => withSyntaxTree(grammar, text, ({ type }) => type, 5000);

test('a text that breaks one grammar leaves the others working, also after a collection of garbage', async () => {
  setFlagsFromString('--expose-gc');
  expect(await rootType('bash', 'a')).toBe('program');
  const breaking = `// a\nexport${';!\n'.repeat(8000)}! const total: number = '3';\n`;
  await expect(rootType('typescript', breaking)).rejects.toThrow(ParseGivenUp);
  // A finalizer that throws fails the run as an uncaught error.
  for (let round = 0; round < 3; round++) await nextTurn(runInNewContext('gc()'));
  expect(await rootType('bash', 'a')).toBe('program');
});
