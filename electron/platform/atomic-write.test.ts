import { chmodSync, chownSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { temporaryProject } from '#e2e/support/project.ts';
import { writeAtomically } from './atomic-write.ts';

const NEW = Buffer.from('new');

test('creates folders, and leaves nothing else behind', async () => {
  const root = temporaryProject();
  await writeAtomically(path.join(root, 'a/b/c.txt'), NEW);
  expect(readdirSync(path.join(root, 'a/b'))).toEqual(['c.txt']);
  expect(readFileSync(path.join(root, 'a/b/c.txt'))).toEqual(NEW);
});

test('a throw before the rename leaves the old file, and no temporary one', async () => {
  const root = temporaryProject({ 'a.txt': 'old' });
  const beforeCommit = () => {
    throw new Error(readdirSync(root).sort().join(' '));
  };
  await expect(writeAtomically(path.join(root, 'a.txt'), NEW, { beforeCommit })).rejects.toThrow(
    /^\.greenloop-\w+\.tmp a\.txt$/,
  );
  expect(readdirSync(root)).toEqual(['a.txt']);
  expect(readFileSync(path.join(root, 'a.txt'), 'utf8')).toBe('old');
});

test('a failed rename leaves no temporary file', async () => {
  const root = temporaryProject({ 'folder/a.txt': 'old' });
  await expect(writeAtomically(path.join(root, 'folder'), NEW)).rejects.toThrow(/rename/);
  expect(readdirSync(root)).toEqual(['folder']);
});

describe.skipIf(process.platform === 'win32')('on POSIX', () => {
  test.each([
    [0o751, undefined, 0o751],
    [0o666, undefined, 0o666],
    [0o640, true, 0o750],
    [0o755, false, 0o644],
  ])('mode %d with executable %s becomes %d', async (before, executable, after) => {
    const file = path.join(temporaryProject({ a: 'old' }), 'a');
    chmodSync(file, before);
    await writeAtomically(file, NEW, { executable });
    expect(statSync(file).mode & 0o777).toBe(after);
  });

  test.skipIf(process.getuid?.() !== 0)('keeps the owner', async () => {
    const file = path.join(temporaryProject({ a: 'old' }), 'a');
    chownSync(file, 1234, 5678);
    await writeAtomically(file, NEW);
    expect(statSync(file)).toMatchObject({ uid: 1234, gid: 5678 });
  });

  test.each(['real.txt', 'not/yet.txt'])('writes through a link to %s', async (target) => {
    const root = temporaryProject({ 'real.txt': 'old' });
    symlinkSync(target, path.join(root, 'link'));
    await writeAtomically(path.join(root, 'link'), NEW);
    expect(lstatSync(path.join(root, 'link')).isSymbolicLink()).toBe(true);
    expect(readFileSync(path.join(root, target))).toEqual(NEW);
  });
});
