import { readdirSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { temporaryProject } from '#e2e/support/project.ts';
import { copyTree, digestTree } from './tree.ts';

test("a repository's data is not copied, but a package that brings such a folder cannot change it after a yes", async () => {
  const [shown, swapped] = ['one', 'two'].map((text) => temporaryProject({ 'a.js': '', '.git/main.js': text }));
  expect(await digestTree(shown)).not.toBe(await digestTree(swapped));
  const copy = path.join(temporaryProject(), 'copy');
  await copyTree(shown, copy);
  expect(readdirSync(copy)).toEqual(['a.js']);
});
