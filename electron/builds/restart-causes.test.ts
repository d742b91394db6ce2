import { expect, test } from 'vitest';
import { RestartCauses } from './restart-causes.ts';

/** One life of the server for each age, with a change at that age. */
function lives(path, ages, author = 'user', causes = new RestartCauses()) {
  return ages.map((age, index) => {
    causes.begin(index * 100_000);
    return causes.isOwn({ path, before: 'a', after: 'b', author, changedAt: index * 100_000 + age });
  });
}

test('a data file that changes at the same age three times is the server’s', () => {
  expect(lives('stats.json', [4000, 4100, 4050])).toEqual([false, false, true]);
});

test('saves at odd times, and the agent’s edits, restart it for ever', () => {
  expect(lives('data.json', [4000, 9000, 2000, 30_000, 5000, 12_000, 1000])).not.toContain(true);
  expect(lives('data.json', Array(8).fill(4000), 'agent')).not.toContain(true);
});

test('a generated source file ends the loop too, and a later save of it still counts', () => {
  const causes = new RestartCauses();
  expect(lives('gen.ts', Array(6).fill(300), 'user', causes).indexOf(true)).toBe(5);
  expect(causes.isOwn({ path: 'gen.ts', before: 'b', after: 'c', author: 'user', changedAt: 560_000 })).toBe(false);
});
