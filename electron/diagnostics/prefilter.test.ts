import { expect, test } from 'vitest';
import { readBuildLogs } from '#e2e/support/build-logs.ts';
import type { Log } from './family.ts';
import { families } from './parsers/index.ts';
import { plainText } from './plain-text.ts';
import { createPrefilter } from './prefilter.ts';

const idleLog = { folder: () => ({ path: '/', guesses: [] }) } as unknown as Log;
const forms = Object.values(families).flatMap((family) => family(idleLog));

test('every pattern can be joined with the others', () => {
  expect(forms.filter(({ pattern }) => !pattern.source.startsWith('^') || pattern.flags !== '')).toEqual([]);
  // Each hint takes one bit.
  expect(new Set(forms.map(({ hint }) => hint)).size).toBeLessThan(31);
});

test('no line of a real log is kept from a form that needs no hint', () => {
  const prefilter = createPrefilter(forms);
  const lines = new Set(readBuildLogs().flatMap(({ output }) => plainText(output).split('\n')));
  const lost = [...lines].filter((line) => {
    const passed = prefilter(line);
    return forms.some(({ pattern, hint }, index) => !hint && pattern.test(line) && !passed.includes(index));
  });
  expect(lost).toEqual([]);
  expect(prefilter('an ordinary line of a long build')).toEqual([]);
});
