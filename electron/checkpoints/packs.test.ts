import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { writeFiles } from '#e2e/support/folders.ts';
import { temporaryProject } from '#e2e/support/project.ts';
import { contentHash } from '../platform/content-hash.ts';
import { CheckpointStore } from './checkpoint-store.ts';

const TEXTS = Array.from({ length: 120 }, (_, index) => 'x\r\n'.repeat(index * 3));

test.each<[string, (pack: string) => void]>([
  ['left alone', () => undefined],
  ['cut short', (pack) => fs.truncateSync(pack, 1000)],
  ['emptied', (pack) => fs.truncateSync(pack, 0)],
  ['deleted', (pack) => fs.rmSync(pack)],
  ['overwritten in part', (pack) => fs.writeFileSync(pack, fs.readFileSync(pack).fill(0, 100, 5000))],
])('a pack that was %s hands out nothing wrong, and the next checkpoint is whole', async (_, damage) => {
  const root = temporaryProject(Object.fromEntries(TEXTS.entries()));
  const storeFolder = temporaryProject();
  const open = () => new CheckpointStore({ root, storeFolder, dataFolder: storeFolder });
  const { id } = await open().take();
  expect(fs.readdirSync(path.join(storeFolder, 'objects'))).toEqual([]);
  const [pack] = fs.readdirSync(path.join(storeFolder, 'packs'));
  damage(path.join(storeFolder, 'packs', pack));
  writeFiles(storeFolder, { 'incoming/pack': 'half of one that a crash cut short' });

  const read = async (store, text) => {
    const content = await store.read(contentHash(Buffer.from(text)));
    return content && Buffer.from(content).toString();
  };
  const store = open();
  for (const text of TEXTS) expect([text, undefined]).toContain(await read(store, text));
  expect((await store.take()).id).toBe(id);
  expect(fs.readdirSync(path.join(storeFolder, 'incoming'))).toEqual([]);
  const restarted = open();
  for (const text of TEXTS) expect(await read(restarted, text)).toBe(text);
});
