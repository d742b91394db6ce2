import { expect, test } from 'vitest';
import { findCheatsInWorker } from './in-worker.ts';

const change = (path) => [{ path, before: 'a();\n', after: '// @ts-ignore\na();\n' }];

test('a check that runs out of time refuses the change, and names its largest file', async () => {
  const large = { path: 'large.ts', before: '', after: 'a();\n'.repeat(50_000) };
  expect(await findCheatsInWorker([...change('a.ts'), large], {}, 1)).toEqual([
    { kind: 'unchecked', subject: 'large.ts' },
  ]);
});

test('an abort ends one check with its reason, and checks beside and after it get their own answers', async () => {
  const stop = new AbortController();
  const aborted = findCheatsInWorker(change('a.ts'), { signal: stop.signal });
  const beside = findCheatsInWorker(change('b.ts'));
  stop.abort(new Error('stopped'));
  await expect(aborted).rejects.toThrow('stopped');
  expect(await beside).toMatchObject([{ subject: 'b.ts' }]);
  expect(await findCheatsInWorker(change('c.ts'))).toMatchObject([{ subject: 'c.ts' }]);
});
