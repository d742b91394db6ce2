import { utimesSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { temporaryProject } from '#e2e/support/project.ts';
import { contentHash } from '../../platform/content-hash.ts';
import { VersionStore } from './version-store.ts';

test('past its limit it drops what was reviewed longest ago, but not what an open task needs', async () => {
  const folder = temporaryProject();
  const store = new VersionStore(folder);
  const contents = ['a', 'b', 'c', 'd', 'e'].map((letter) => Buffer.from(letter.repeat(100)));
  const hashes = contents.map((content) => contentHash(content));
  for (const [age, content] of contents.entries()) {
    await store.save(content);
    utimesSync(path.join(folder, hashes[age]), age + 1, age + 1);
  }
  const left = async () => (await Promise.all(hashes.map((hash) => store.text(hash)))).map((text) => text?.[0]);

  await store.prune(() => new Set(), 500);
  expect(await left()).toEqual(['a', 'b', 'c', 'd', 'e']);

  await store.save(contents[1]);
  await store.prune(() => new Set([hashes[0]]), 400);
  expect(await left()).toEqual(['a', 'b', undefined, undefined, 'e']);
});
