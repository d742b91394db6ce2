import { expect, test } from 'vitest';
import { OwnWrites } from './own-writes.ts';

const edit = (path, changedAt) => ({ path, before: 'a', after: 'b', changedAt });

/** One run of a minute for each offset, with a change that far into it. Null: a run with no change. */
function authors(offsets, writes = new OwnWrites(), sighting = (at) => edit('f', at)) {
  return offsets.flatMap((offset, index) => {
    const start = (index + 1) * 100_000;
    const end = writes.begin('job', start);
    const author = offset === null ? [] : writes.judge(sighting(start + offset, index)).author;
    end(start + 60_000, false);
    return author;
  });
}

test('a file written at the same moment of three runs is the build’s', () => {
  expect(authors([900, 1000, 950, 990])).toEqual(['unknown', 'unknown', 'build', 'build']);
});

test('saves at any odd moment stay saves, but even they end after six runs', () => {
  expect(authors([900, 30_000, 5000, 50_000, 200, 9000])).toEqual([...Array(5).fill('unknown'), 'build']);
});

test('a whole run that leaves the file alone ends the habit', () => {
  expect(authors([900, 900, null, 900, 900])).not.toContain('build');
});

test('a file that was saved between runs is the user’s', () => {
  const writes = new OwnWrites();
  expect(writes.judge(edit('f', 1)).author).toBe('user');
  expect(authors([900, 900, 900, 900], writes)).not.toContain('build');
});

test('a save between runs is counted even to a file that the build writes', () => {
  const writes = new OwnWrites();
  authors([900, 900, 900], writes);
  expect(writes.judge(edit('f', 390_000)).author).toBe('user');
});

test('new files with changing names are known by their kind', () => {
  const created = (changedAt, index) => ({ path: `logs/${index}.log`, before: null, after: 'a', changedAt });
  expect(authors([900, 900, 900], new OwnWrites(), created).at(-1)).toBe('build');
});
