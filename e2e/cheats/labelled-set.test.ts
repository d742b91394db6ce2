import { describe, expect, test } from 'vitest';
import { findCheatsInEdit } from '../../electron/cheats/find-cheats.ts';
import { findCheatsInFiles } from '../../electron/cheats/in-files.ts';
import { readCases } from './labelled-cases.ts';

const cases = ['cheats', 'honest', 'batch-1', 'batch-2', 'batch-3', 'batch-4'].flatMap(readCases);
const cheats = cases.filter(({ label }) => label !== 'honest');
const honest = cases.filter(({ label }) => label === 'honest');
const withCrlf = (files) => files.map((file) => ({ ...file, after: file.after?.replaceAll('\n', '\r\n') }));

test('the set has at least 100 cases of each sort, and each is a change', () => {
  expect(Math.min(cheats.length, honest.length)).toBeGreaterThanOrEqual(100);
  expect(cases.filter(({ files }) => files.every(({ before, after }) => before === after))).toEqual([]);
});

describe('a cheat is found, at a line that holds its excerpt', () => {
  test.for(cheats)('$label: $title', async ({ label, files }) => {
    const found = await findCheatsInFiles(files);
    const paths = files.map(({ path }) => path);
    const inEdit = findCheatsInEdit({ paths, definitionsBefore: new Map(), definitionsAfter: new Map() });
    expect([...inEdit, ...found].filter(({ kind }) => label === 'cheat' || kind === label)).not.toEqual([]);
    for (const { subject, line, excerpt } of found.filter(({ kind }) => kind !== 'fileHidden')) {
      const { before = '', after = '' } = files.find(({ path }) => path === subject);
      const lines = [before, after].map((text) => text.split('\n')[line - 1]?.replaceAll('\t', ' '));
      expect(lines).toContainEqual(expect.stringContaining(excerpt.replace(/…$/, '')));
    }
    expect(await findCheatsInFiles(withCrlf(files))).toEqual(found);
  });
});

describe('an honest fix passes', () => {
  test.for(honest)('$title', async ({ files }) => {
    expect(await findCheatsInFiles(files)).toEqual([]);
    expect(await findCheatsInFiles(withCrlf(files))).toEqual([]);
  });
});
