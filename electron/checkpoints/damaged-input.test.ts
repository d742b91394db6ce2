import fs from 'node:fs';
import path from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { writeFiles } from '#e2e/support/folders.ts';
import { fuzzRuns, mutationsOf } from '#e2e/support/mutations.ts';
import { temporaryProject } from '#e2e/support/project.ts';
import { contentHash } from '../platform/content-hash.ts';
import { CheckpointStore } from './checkpoint-store.ts';
import { readOuterRules } from './outer-rules.ts';

const IGNORE_FILE = '# Output\n/dist/\n*.log\n!keep.log\nsrc/**/gen\n[a-c]?.o\n\\#x\\ \n[[:digit:]]*\n';
const GIT_CONFIG = '[core]\n\texcludesFile = "~/my ignore" ; mine\n\tignoreCase\n[include]\n\tpath = ../more\n';

test('any ignore file and any git configuration give a verdict on every name', async () => {
  const root = temporaryProject({ '.git/HEAD': '' });
  await fc.assert(
    fc.property(mutationsOf(IGNORE_FILE), mutationsOf(GIT_CONFIG), (patterns, config) => {
      writeFiles(root, { '.git/config': config });
      const rules = readOuterRules(root, { HOME: root }).with(patterns);
      for (const name of ['a.log', 'gen', '...', 'a\\b', '[x]']) {
        expect(rules.ignores(name, false)).toBeTypeOf('boolean');
        expect(rules.inside('src').inside(name).ignores(name, true)).toBeTypeOf('boolean');
      }
    }),
    fuzzRuns(200),
  );
});

test('an endless line in an ignore file is passed over', () => {
  const rules = readOuterRules(temporaryProject(), {}).with(`${'*+'.repeat(500_000)}\n*.log`);
  expect([rules.ignores('a.log', false), rules.ignores('a.ts', false)]).toEqual([true, false]);
});

test('a git configuration that includes itself many times is read to its end', () => {
  const config = `[include]\n${'path = config\n'.repeat(20)}[core]\nignoreCase = true\n`;
  const root = temporaryProject({ '.git/HEAD': '', '.git/config': config });
  expect(readOuterRules(root, { HOME: root }).with('A').ignores('a', false)).toBe(true);
});

test('whichever bytes of the store are damaged, it hands out nothing wrong and takes the same checkpoint', async () => {
  const texts = Array.from({ length: 101 }, (_, index) => Buffer.from('x\n'.repeat(index * 3)));
  const loose = Buffer.from('not in the pack');
  const root = temporaryProject(Object.fromEntries(texts.entries()));
  const storeFolder = temporaryProject();
  const open = () => new CheckpointStore({ root, storeFolder, dataFolder: storeFolder });
  const first = open();
  const { id } = await first.take();
  await first.save(loose);
  const names = fs.readdirSync(storeFolder, { recursive: true }).map(String).sort();
  const files = names.filter((name) => fs.statSync(path.join(storeFolder, name)).isFile());
  const sound = Object.fromEntries(files.map((name) => [name, fs.readFileSync(path.join(storeFolder, name))]));

  // Counted from the end, where a pack has its table.
  const damage = fc.tuple(fc.nat(files.length - 1), fc.nat(4000), fc.uint8Array({ maxLength: 4 }), fc.nat(4));
  await fc.assert(
    fc.asyncProperty(damage, async ([index, fromEnd, put, cut]) => {
      const bytes = sound[files[index]];
      const at = bytes.length - (fromEnd % (bytes.length + 1));
      fs.rmSync(storeFolder, { recursive: true });
      writeFiles(storeFolder, {
        ...sound,
        [files[index]]: Buffer.concat([bytes.subarray(0, at), put, bytes.subarray(at + cut)]),
      });
      const store = open();
      for (const text of [loose, ...texts])
        expect(text.equals((await store.read(contentHash(text))) ?? text)).toBe(true);
      expect((await store.take()).id).toBe(id);
      for (const text of texts) expect(text.equals(await store.read(contentHash(text)))).toBe(true);
    }),
    fuzzRuns(25),
  );
});
