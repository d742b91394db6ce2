import { chmodSync, existsSync, mkdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { writeFiles } from '#e2e/support/folders.ts';
import { temporaryProject } from '#e2e/support/project.ts';
import { openCheckpoints } from '../checkpoints/open-checkpoints.ts';
import { contentHash } from '../platform/content-hash.ts';
import { openDatabase } from '../platform/database.ts';
import { LEDGER_SCHEMA, LEDGER_SCHEMA_V2, Ledger } from './ledger.ts';
import { undoChanges } from './undo.ts';
import { Workspace } from './workspace.ts';

const AGENT = { author: 'agent' as const, changeSet: 'turn' };

async function open(files) {
  const root = temporaryProject(files);
  const dataFolder = path.join(root, '..', 'data');
  const db = openDatabase(path.join(dataFolder, 'test.db'), [LEDGER_SCHEMA, LEDGER_SCHEMA_V2]);
  const checkpoints = openCheckpoints({ root, dataFolder, storeFolder: path.join(dataFolder, 'store') });
  onTestFinished(() => checkpoints.dispose().then(() => db.close()));
  const workspace = new Workspace({ root, ledger: new Ledger(db), checkpoints, attribute: () => 'user' });
  const at = (file) => path.join(root, file);
  const read = (file) => (existsSync(at(file)) ? readFileSync(at(file), 'utf8') : null);
  const write = (file, text) => {
    const expectedHash = read(file) === null ? null : contentHash(readFileSync(at(file)));
    return workspace.write(AGENT, { file, content: Buffer.from(text), expectedHash });
  };
  const undo = (unsure = 'undo', changeSet = 'turn') => undoChanges(workspace, [changeSet], { unsure });
  return { workspace, root, at, read, write, undo, save: (saved) => writeFiles(root, saved) };
}

test("a save between two of the agent's edits survives, and undoing twice does no harm", async () => {
  const { read, write, undo, save } = await open({ f: '1\n2\n3\n4\n5\n' });
  await write('f', 'one\n2\n3\n4\n5\n');
  save({ f: 'one\n2\nuser\n4\n5\n' });
  await write('f', 'one\n2\nuser\n4\nfive\n');
  for (const _ of [1, 2]) {
    expect((await undo()).conflicts).toEqual([]);
    expect(read('f')).toBe('1\n2\nuser\n4\n5\n');
  }
});

test('a new file that the user has edited stays, and so does their deletion', async () => {
  const { read, write, undo, save, at } = await open({ old: 'x' });
  await write('new', 'agent\n');
  await write('old', 'y');
  save({ new: 'agent\nuser\n' });
  rmSync(at('old'));
  expect((await undo()).conflicts).toEqual(['new', 'old']);
  expect([read('new'), read('old')]).toEqual(['agent\nuser\n', null]);
});

test("an ignored file goes back too; the agent's folders go, and the user's empty one stays", async () => {
  const { read, write, undo, at } = await open({ '.gitignore': 'secret\n', secret: 'mine' });
  mkdirSync(at('empty'));
  for (const file of ['secret', 'empty/a/b/one', 'empty/a/c/two']) await write(file, 'agent');
  const { changeSet } = await undo();
  expect([read('secret'), existsSync(at('empty')), existsSync(at('empty/a'))]).toEqual(['mine', true, false]);
  await undo('undo', changeSet);
  expect([read('secret'), read('empty/a/c/two')]).toEqual(['agent', 'agent']);
});

test("a command's changes can be left for later, kept, or undone with their mode", async () => {
  const { workspace, read, write, undo, save, at } = await open({ f: '1\n2\n3\n', 'run.sh': 'x' });
  chmodSync(at('run.sh'), 0o755);
  await write('f', 'one\n2\n3\n');
  await workspace.observe(AGENT, async () => {
    save({ f: 'one\n2\nthree\n' });
    rmSync(at('run.sh'));
  });
  expect((await undo('defer')).deferred).toEqual(['f', 'run.sh']);
  await undo('keep');
  expect([read('f'), read('run.sh')]).toEqual(['1\n2\nthree\n', null]);
  await undo('undo');
  expect([read('f'), read('run.sh')]).toEqual(['1\n2\n3\n', 'x']);
  expect(process.platform === 'win32' || (statSync(at('run.sh')).mode & 0o100) !== 0).toBe(true);
});

test('a write is refused when the file is not as expected, and leaves nothing in the ledger', async () => {
  const { workspace, read } = await open({ f: 'user' });
  const content = Buffer.from('agent');
  await expect(workspace.write(AGENT, { file: 'f', content, expectedHash: null })).rejects.toThrow(
    'changed just before',
  );
  await expect(workspace.write(AGENT, { file: 'f/inner', content, expectedHash: null })).rejects.toThrow(
    /ENOTDIR|EEXIST|ENOENT/,
  );
  expect([read('f'), workspace.ledger.byPath(['turn']).size]).toEqual(['user', 0]);
});

test('a write of the same size never has the same time in whole seconds', async () => {
  const { write, undo, at } = await open({ f: 'a - b' });
  const second = () => Math.floor(statSync(at('f')).mtimeMs / 1000);
  const seconds = [second(), await write('f', 'a + b').then(second), await undo().then(second)];
  expect(new Set(seconds).size).toBe(3);
});

test('with no checkpoint there is no edit and no command', async () => {
  const { workspace, read, write } = await open({ f: 'user', '../data/store': 'a file where the store should be' });
  let ran = false;
  await expect(write('f', 'agent')).rejects.toThrow('No checkpoint');
  await expect(workspace.observe(AGENT, async () => (ran = true))).rejects.toThrow('No checkpoint');
  expect([read('f'), ran]).toEqual(['user', false]);
});

test('a write that a crash kept from happening leaves nothing behind, and does not keep the earlier ones from going back', async () => {
  const { workspace, at, read, write, undo, save } = await open({ 'src/f': '1\n2\n3\n4\n' });
  const unfinished = 'src/.greenloop-0123456789abcdef.tmp';
  await write('src/f', 'one\n2\n3\n4\n');
  await write('src/f', 'ONE\n2\n3\n4\n');
  // As if the second had never been renamed into place, and the user had saved since.
  save({ [unfinished]: 'ONE\n2\n3\n4\n', 'src/f': 'one\n2\n3\n4\nuser\n', 'src/.greenloop-mine.tmp': '' });
  await workspace.recover();
  expect((await undo()).conflicts).toEqual([]);
  expect([read('src/f'), existsSync(at(unfinished)), read('src/.greenloop-mine.tmp')]).toEqual([
    '1\n2\n3\n4\nuser\n',
    false,
    '',
  ]);
});
