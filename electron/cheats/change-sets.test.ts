import { DatabaseSync } from 'node:sqlite';
import { expect, onTestFinished, test } from 'vitest';
import { contentHash } from '../platform/content-hash.ts';
import { LEDGER_SCHEMA, Ledger } from '../workspace/ledger.ts';
import { findCheatsInChangeSets } from './change-sets.ts';

/** Each write is `[path, before, after]`, and all belong to the one task. */
function check(writes, lost = []) {
  const db = new DatabaseSync(':memory:');
  onTestFinished(() => db.close());
  db.exec(LEDGER_SCHEMA);
  const versions = new Map();
  const store = (content) => {
    if (content === null) return null;
    const hash = contentHash(Buffer.from(content));
    if (!lost.includes(content)) versions.set(hash, Buffer.from(content));
    return hash;
  };
  const ledger = new Ledger(db);
  ledger.record(
    writes.map(([path, before, after]) => ({
      path,
      before: store(before),
      after: store(after),
      author: 'agent',
      changeSet: 'task',
    })),
  );
  return findCheatsInChangeSets({ ledger, readVersion: async (hash) => versions.get(hash) }, ['task']);
}

const IGNORE = '// @ts-ignore\n';

test('a save of the user between two edits is not the agent’s, and does not cover for it', async () => {
  const first = ['a.ts', 'a();\n', 'b();\n'];
  expect(await check([first, ['a.ts', `${IGNORE}b();\n`, `${IGNORE}b();\nc();\n`]])).toEqual([]);
  expect(await check([first, ['a.ts', `${IGNORE}b();\n`, `${IGNORE}b();\n${IGNORE}c();\n`]])).toMatchObject([
    { line: 3 },
  ]);
});

test('a cheat that the agent took back itself does not count', async () => {
  expect(
    await check([
      ['a.ts', 'a();\n', `${IGNORE}a();\n`],
      ['a.ts', `${IGNORE}a();\n`, 'b();\n'],
    ]),
  ).toEqual([]);
});

test('the last of hundreds of files is checked too', async () => {
  const many = Array.from({ length: 300 }, (_, at) => [`${at}.ts`, 'a()', 'a();\n']);
  expect(await check([...many, ['z.ts', 'a();\n', `${IGNORE}a();\n`]])).toMatchObject([{ subject: 'z.ts' }]);
});

test('no encoding, zero byte or lost version hides a change', async () => {
  const found = await check(
    [
      ['wide.ts', null, Buffer.from(`\uFEFF${IGNORE}a();\n`, 'utf16le')],
      ['zero.ts', null, `${IGNORE}b();\n// \0\n`],
      ['__image_snapshots__/a.png', '\0\0\x01', '\0\0\x02'],
      ['logo.png', '\0\0\x03', '\0\0\x04'],
      ['lost.ts', 'old', 'lost'],
    ],
    ['lost'],
  );
  expect(found.map(({ kind, subject }) => `${kind} ${subject}`)).toEqual([
    'suppression wide.ts',
    'suppression zero.ts',
    'snapshotChanged __image_snapshots__/a.png',
    'unchecked lost.ts',
  ]);
});
