import { execFileSync, spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { readdirSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { temporaryProject } from '#e2e/support/project.ts';
import { agent, entriesOf, TestWorkspace } from '#e2e/support/workspace.ts';
import { CleanUp } from './clean-up.ts';
import { showChanges } from './diffs.ts';
import { trimFolder } from './trim-folder.ts';

const KB = 1024;
const PRUNED = { failure: { code: 'changesPruned' } };

function open({ files = {}, needed = [], limit = 1000 * KB, mostEntries } = {}) {
  const bench = new TestWorkspace(temporaryProject({ '.gitignore': 'big/', ...files }));
  const { workspace, store } = bench;
  const cleanUp = new CleanUp({ workspace, store, limitBytes: () => limit, needed: () => needed, mostEntries });
  // Ignored, so that only its change set needs it.
  const change = (id, writer = agent(id), size = 200 * KB) => bench.write(`big/${id}`, randomBytes(size), writer);
  const kept = () => workspace.ledger.changeSets().map(({ id }) => id);
  return { bench, cleanUp, change, kept };
}

function bytesIn(folder) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return files.reduce((sum, file) => sum + statSync(path.join(file.parentPath, file.name)).size, 0);
}

test('objects that nothing needs go before any change set does, from packs too', async () => {
  const many = Object.fromEntries(Array.from({ length: 150 }, (_, index) => [`old/${index}`, randomBytes(8 * KB)]));
  const { bench, cleanUp, change, kept } = open({ files: { ...many, f: 'packed' } });
  await bench.workspace.observe(agent('command'), async () => bench.save({ f: 'changed' }));
  await bench.store.save(randomBytes(500 * KB));
  rmSync(path.join(bench.root, 'old'), { recursive: true });
  await bench.store.take();
  await change('edit');
  await cleanUp.run();
  expect(kept()).toEqual(['edit', 'command']);
  expect(bytesIn(bench.storeFolder)).toBeLessThan(250 * KB);
  await new TestWorkspace(bench.root).undo('command');
  expect(bench.read('f')).toBe('packed');
});

test("the oldest go first, the user's discards last, and a pruned one says so and touches nothing", async () => {
  const { bench, cleanUp, change, kept } = open({ needed: ['task'] });
  await change('discard', { author: 'user', changeSet: 'discard' });
  for (const id of ['task', 'one', 'two']) await change(id);
  await cleanUp.run();
  expect(kept()).toHaveLength(4);
  await change('three');
  await cleanUp.run();
  expect(kept()).toEqual(['three', 'task', 'discard']);

  const before = entriesOf(bench.root);
  await expect(bench.undo('one')).rejects.toMatchObject(PRUNED);
  await expect(showChanges(bench.workspace, ['one', 'three'])).rejects.toMatchObject(PRUNED);
  expect(entriesOf(bench.root)).toEqual(before);
  expect((await bench.undo('discard')).conflicts).toEqual([]);
});

test('what is open or in use stays whatever the limit, and so does the latest change', async () => {
  const { bench, cleanUp, change, kept } = open({ limit: 1, files: { f: 'original' } });
  for (const id of ['old', 'forbidden', 'shown', 'turn', 'latest']) await change(id, agent(id), KB);
  bench.workspace.ledger.openWork.forbid('forbidden', 'chat');
  await bench.workspace.observe(agent(), async () => {
    bench.save({ f: 'changed' });
    await bench.store.take();
    await bench.workspace.using(['shown'], () => cleanUp.run());
  });
  expect(kept().sort()).toEqual(['forbidden', 'latest', 'shown', 'turn']);
  await bench.undo();
  expect(bench.read('f')).toBe('original');
});

test('the store and the ledger level off', async () => {
  const { bench, cleanUp, kept } = open({ limit: 300 * KB, mostEntries: 10 });
  for (let turn = 0; turn < 60; turn++) {
    const content = randomBytes(turn < 30 ? 50 * KB : 10);
    await bench.workspace.observe(agent(`turn ${turn}`), async () => bench.save({ f: content }));
    await cleanUp.run();
    expect(bytesIn(bench.storeFolder)).toBeLessThanOrEqual(300 * KB);
    expect(kept().length).toBeLessThanOrEqual(10);
  }
  expect(kept().length).toBeGreaterThan(5);
});

test('a folder of output keeps its newest files', async () => {
  const folder = temporaryProject({ a: '1', b: '1', c: '1', d: '12345' });
  for (const [index, name] of ['a', 'b', 'c', 'd'].entries()) utimesSync(path.join(folder, name), index, index);
  const left = (most) => trimFolder(folder, most).then(() => readdirSync(folder).sort().join(''));
  expect(await left({ bytes: 100, files: 3 })).toBe('bcd');
  expect(await left({ bytes: 6, files: 3 })).toBe('cd');
  expect(await left({ bytes: 1, files: 3 })).toBe('d');
});

test('on a full disk there is no edit and no command, and both work once there is room', async ({ skip }) => {
  const disk = temporaryProject();
  const mounted = process.platform === 'linux' && spawnSync('mount', ['-t', 'tmpfs', '-o', 'size=16m', 'tmpfs', disk]);
  skip(!mounted || mounted.status !== 0, 'a tmpfs cannot be mounted here');
  onTestFinished(() => void execFileSync('umount', ['--lazy', disk]));
  const many = Object.fromEntries(Array.from({ length: 150 }, (_, index) => [`src/${index}`, `${index}`]));
  const bench = new TestWorkspace(temporaryProject({ ...many, f: 'user' }), disk);
  await bench.write('f', 'earlier edit', agent('earlier'));
  expect(() => writeFileSync(path.join(disk, 'filler'), Buffer.alloc(16 * 1024 * KB))).toThrow('ENOSPC');

  const before = entriesOf(bench.root);
  const noCheckpoint = { failure: { code: 'checkpointFailed' } };
  await expect(bench.write('f', 'agent')).rejects.toMatchObject(noCheckpoint);
  // Both versions are stored already, so here it is the ledger that has no room.
  await expect(bench.write('f', 'user')).rejects.toMatchObject(noCheckpoint);
  await expect(bench.run('rm f')).rejects.toMatchObject(noCheckpoint);
  expect((await bench.undo('earlier')).failed.paths).toEqual(['f']);
  expect([entriesOf(bench.root), bench.recorded()]).toEqual([before, []]);

  rmSync(path.join(disk, 'filler'));
  await bench.run('rm f src/7');
  await bench.undo();
  expect(entriesOf(bench.root)).toEqual(before);
});
