import fs from 'node:fs';
import path from 'node:path';
import * as fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { type Files, writeFiles } from '#e2e/support/folders.ts';
import { temporaryProject } from '#e2e/support/project.ts';
import { contentHash } from '../platform/content-hash.ts';
import { CheckpointStore } from './checkpoint-store.ts';
import { isSettled } from './file-state.ts';
import { FOLDER } from './modes.ts';

const hashOf = (text: string) => contentHash(Buffer.from(text));

function setUp(files: Files) {
  const [root, storeFolder] = [temporaryProject(files), temporaryProject()];
  return {
    root,
    storeFolder,
    open: (fileLimit?: number) => new CheckpointStore({ root, storeFolder, dataFolder: storeFolder }, fileLimit),
    objectFile: (hash: string) => path.join(storeFolder, 'objects', hash.slice(0, 2), hash.slice(2)),
  };
}

function setClock(now: number): void {
  vi.setSystemTime(now);
  onTestFinished(() => void vi.useRealTimers());
}

/** The names of the project's files that are read from now on. */
function recordReads(root: string): () => string[] {
  const opened = vi.spyOn(fs, 'openSync');
  onTestFinished(() => opened.mockRestore());
  return () =>
    opened.mock.calls.flatMap(([file]) => (String(file).startsWith(root) ? path.basename(String(file)) : []));
}

test('reads only what changed, also after a restart with no clean exit', async () => {
  const { root, open } = setUp({ a: '1', 'src/b': '2', 'src/c': '3' });
  setClock(Date.now() + 60_000);
  await open().take();
  writeFiles(root, { 'src/b': 'changed' });
  const reads = recordReads(root);
  expect((await open().take()).changes).toHaveLength(3);
  expect(reads()).toEqual(['b']);
});

test('sees an edit that keeps the size and puts the old time back', async () => {
  const { root, open } = setUp({ a: '1' });
  const file = path.join(root, 'a');
  fs.utimesSync(file, 1000, 1000);
  const { ctimeMs } = fs.statSync(file);
  setClock(Date.now() + 60_000);
  const store = open();
  await store.scan();
  do {
    fs.writeFileSync(file, '2');
    fs.utimesSync(file, 1000, 1000);
  } while (fs.statSync(file).ctimeMs === ctimeMs);
  expect(await store.scan()).toMatchObject([{ path: 'a', after: { hash: hashOf('2') } }]);
});

test('reads a file again if it was read in the very tick of its last write', async () => {
  const { root, open } = setUp({ a: '1' });
  const store = open();
  const writtenAt = fs.statSync(path.join(root, 'a')).ctimeMs;
  const reads = recordReads(root);
  for (const later of [1, 60_000, 120_000]) {
    setClock(writtenAt + later);
    await store.scan();
  }
  expect(reads()).toEqual(['a', 'a']);
});

test('a tick is longer where file times are whole seconds', () => {
  const at = (time: number) => ({ size: 0, ino: 0, mtimeMs: time, ctimeMs: time });
  expect([isSettled(at(8000.5), 9500), isSettled(at(8000), 9500), isSettled(at(8000), 11_000)]).toEqual([
    true,
    false,
    true,
  ]);
});

test.each<[string, (file: string) => void]>([
  ['emptied', (file) => fs.truncateSync(file, 0)],
  ['cut short', (file) => fs.truncateSync(file, 12)],
  ['deleted', (file) => fs.rmSync(file)],
])('the next start repairs objects and an index that were %s', async (_, damage) => {
  const { storeFolder, open, objectFile } = setUp({ 'src/a': 'text' });
  setClock(Date.now() + 60_000);
  const { id } = await open().take();
  for (const alsoDamaged of [[], [path.join(storeFolder, 'file-index')]]) {
    for (const file of [objectFile(hashOf('text')), objectFile(id), ...alsoDamaged]) damage(file);
    writeFiles(storeFolder, { 'incoming/left-over': 'half' });
    const store = open();
    expect((await store.take()).id).toBe(id);
    expect(await store.compare(id, id)).toEqual([]);
    expect(Buffer.from((await store.read(hashOf('text')))!).toString()).toBe('text');
    expect(fs.readdirSync(path.join(storeFolder, 'incoming'))).toEqual([]);
  }
});

test('a ruined object is never handed out, and a deleted store is filled again', async () => {
  const { storeFolder, open, objectFile } = setUp({ a: 'text' });
  setClock(Date.now() + 60_000);
  const [store, hash] = [open(), hashOf('text')];
  await store.take();
  fs.writeFileSync(objectFile(hash), fs.readFileSync(objectFile(hash)).fill(0));
  expect(await store.read(hash)).toBeUndefined();
  await store.take();
  expect(await store.read(hash)).toHaveLength(4);
  fs.rmSync(storeFolder, { recursive: true });
  await store.take();
  expect(await store.read(hash)).toHaveLength(4);
});

test('refuses too many files before it reads any, also when they come one by one', async () => {
  const { root, open } = setUp({ a: '', 'src/b': '', 'src/c': '', 'node_modules/d': '' });
  const tooLarge = (limit: number) => ({ failure: { code: 'folderTooLarge', params: { path: root, limit } } });
  const reads = recordReads(root);
  await expect(open(2).take()).rejects.toMatchObject(tooLarge(2));
  expect(reads()).toEqual([]);
  const store = open(3);
  await store.scan();
  writeFiles(root, { e: '' });
  await expect(store.scan(['e'])).rejects.toMatchObject(tooLarge(3));
});

test('after any edits, the scans of their paths and the comparison both tell what is on disk', async () => {
  const name = fc.array(fc.constantFrom('a', 'b'), { minLength: 1, maxLength: 3 }).map((names) => names.join('/'));
  const edits = fc.array(fc.tuple(name, fc.constantFrom('1', '2', null)), { maxLength: 12 });
  const { root, open } = setUp({});
  const store = open();
  const onDisk = new Map<string, string>();
  const scanned = new Map<string, string>();
  const apply = (files: Map<string, string>, deltas: Awaited<ReturnType<typeof store.compare>>) => {
    for (const { path: file, before, after } of deltas.filter(
      (delta) => (delta.before ?? delta.after)?.mode !== FOLDER,
    )) {
      expect(before?.hash).toBe(files.get(file));
      if (after) files.set(file, after.hash);
      else files.delete(file);
    }
    return files;
  };
  await fc.assert(
    fc.asyncProperty(edits, async (steps) => {
      const [start, filesAtStart] = [await store.take(), new Map(onDisk)];
      for (const [file, text] of steps) {
        // What is in the way goes: a file where a folder is needed, or a folder where the file is.
        for (const other of Array.from(onDisk.keys())) {
          if (file.startsWith(`${other}/`)) fs.rmSync(path.join(root, other));
          if (file.startsWith(other) || other.startsWith(file)) onDisk.delete(other);
        }
        fs.rmSync(path.join(root, file), { recursive: true, force: true });
        if (text) writeFiles(root, { [file]: text });
        if (text) onDisk.set(file, hashOf(text));
        expect(apply(scanned, await store.scan([file]))).toEqual(onDisk);
      }
      const end = await store.take();
      expect(end.changes).toEqual([]);
      expect(apply(filesAtStart, await store.compare(start.id, end.id))).toEqual(onDisk);
    }),
    { numRuns: 60, endOnFailure: true },
  );
});
