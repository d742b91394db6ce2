import { mkdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { temporaryProject } from '#e2e/support/project.ts';
import { agent, TestWorkspace } from '#e2e/support/workspace.ts';
import { undoChanges } from './undo.ts';

const open = (files = {}) => new TestWorkspace(temporaryProject(files));

function setClockBack(ms) {
  vi.useFakeTimers({ now: Date.now() - ms, toFake: ['Date', 'setInterval', 'clearInterval'] });
  onTestFinished(() => void vi.useRealTimers());
}

test('the innermost observation gets a change, in whatever order they end', async () => {
  const bench = open();
  bench.save({ earlier: '1' });
  const outer = await bench.workspace.startObserving(agent('outer'));
  bench.save({ a: '1' });
  await bench.workspace.observe(agent('inner'), async () => bench.save({ b: '1' }));
  bench.save({ c: '1' });
  const next = await bench.workspace.startObserving(agent('next'));
  bench.save({ d: '1' });
  await outer.end();
  bench.save({ e: '1' });
  await next.end();
  bench.save({ later: '1' });
  await next.end();
  expect(['outer', 'inner', 'next'].map((id) => bench.recorded(id))).toEqual([['a?', 'c?'], ['b?'], ['d?', 'e?']]);
  expect(bench.workspace.ledger.openWork.spans()).toEqual([]);
});

test('a claim takes the doubt from one file, in one observation', async () => {
  const bench = open();
  const observation = await bench.workspace.startObserving(agent());
  observation.claim('a');
  observation.claim('never-written');
  bench.save({ a: '1', b: '1' });
  await bench.workspace.observe(agent('inner'), async () => bench.save({ a: '22' }));
  await observation.end();
  expect([bench.recorded(), bench.recorded('inner')]).toEqual([['a', 'b?'], ['a?']]);
});

test('a write of ours in the middle is recorded once, between what came before and after', async () => {
  const bench = open({ f: '0' });
  await bench.workspace.observe(agent(), async () => {
    bench.save({ f: '11' });
    await bench.write('f', '222');
    await bench.write('new/deep/g', 'x');
    bench.save({ f: '3333' });
  });
  expect(bench.recorded()).toEqual(['f?', 'f', 'f?', 'new/deep/g']);
  await bench.undo();
  expect([bench.read('f'), bench.read('new')]).toEqual(['0', null]);
});

test("an undo in the middle is not taken for the observed writer's work", async () => {
  const bench = open({ f: '0', '.gitignore': '.env', '.env': 'KEY=1' });
  await bench.workspace.observe(agent(), async () => {
    bench.save({ f: '11', 'new/deep/g': 'x', '.env': 'KEY=22' });
    mkdirSync(path.join(bench.root, 'empty/inner'), { recursive: true });
  });
  const observation = await bench.workspace.startObserving(agent('next'), 'everything');
  const { changeSet } = await bench.undo();
  expect(['f', 'new', 'empty', '.env'].map((file) => bench.read(file))).toEqual(['0', null, null, 'KEY=1']);
  await bench.undo(changeSet);
  await observation.end();
  expect([bench.recorded('next'), [...observation.outOfReach]]).toEqual([[], []]);
});

test('after a crash, what was being observed is recorded as unsure, once', async () => {
  const killed = open({ a: '0', gone: '0' });
  const observation = await killed.workspace.startObserving(agent());
  observation.claim('a');
  killed.save({ a: '11' });
  await killed.write('b', 'x');
  killed.save({ a: '222' });
  rmSync(path.join(killed.root, 'gone'));

  const bench = new TestWorkspace(killed.root);
  expect(await bench.workspace.recover(Date.now() + 1000)).toEqual([{ changeSet: 'turn', later: [], outOfReach: [] }]);
  expect(await bench.workspace.recover()).toEqual([]);
  expect(bench.recorded()).toEqual(['a', 'a?', 'b', 'gone?']);
  await bench.undo();
  expect(['a', 'b', 'gone'].map((file) => bench.read(file))).toEqual(['0', null, '0']);
});

test("what changed long after a crash is the user's, and a deletion of unknown date is marked", async () => {
  const killed = open({ a: '0', gone: '0' });
  setClockBack(60_000);
  await killed.workspace.startObserving(agent());
  killed.save({ a: 'mine', b: 'mine' });
  rmSync(path.join(killed.root, 'gone'));

  const bench = new TestWorkspace(killed.root);
  expect(await bench.workspace.recover()).toMatchObject([{ later: ['a', 'b'] }]);
  await undoChanges(bench.workspace, ['turn'], { unsure: 'undo', except: ({ undated }) => undated });
  expect(['a', 'b', 'gone'].map((file) => bench.read(file))).toEqual(['mine', 'mine', null]);
  await bench.undo();
  expect(['a', 'b', 'gone'].map((file) => bench.read(file))).toEqual(['mine', 'mine', '0']);
});

test('a save just after the time of death is marked, and a write just before it is not', async () => {
  const killed = open({ a: '0', b: '0' });
  setClockBack(10_000);
  await killed.workspace.startObserving(agent());
  const timeOf = (file) => statSync(path.join(killed.root, file)).ctimeMs;
  killed.save({ a: 'command' });
  do killed.save({ b: 'mine' });
  while (timeOf('b') < timeOf('a') + 2);
  const { workspace } = new TestWorkspace(killed.root);
  await workspace.recover(timeOf('a') + 1);
  expect([...workspace.ledger.byPath(['turn']).values()].flat()).toMatchObject([
    { path: 'a', unsure: true, undated: false },
    { path: 'b', unsure: true, undated: true },
  ]);
});

test('a command that has run for long counts as alive up to the crash', async () => {
  const killed = open();
  setClockBack(60_000);
  await killed.workspace.startObserving(agent());
  killed.save({ a: '1' });
  vi.advanceTimersByTime(120_000);
  const bench = new TestWorkspace(killed.root);
  await bench.workspace.recover();
  expect(bench.recorded()).toEqual(['a?']);
});

test('a crash whose store has been deleted leaves nothing open', async () => {
  const killed = open({ a: '0' });
  await killed.workspace.startObserving(agent());
  killed.save({ a: '11' });
  rmSync(killed.storeFolder, { recursive: true });
  const bench = new TestWorkspace(killed.root);
  await bench.workspace.recover();
  expect([bench.recorded(), bench.workspace.ledger.openWork.spans()]).toEqual([[], []]);
});

test('changes after which no checkpoint can be taken are recorded once one can', async () => {
  const bench = open({ a: '0' });
  const observation = await bench.workspace.startObserving(agent());
  bench.save({ a: '11' });
  const incoming = path.join(bench.storeFolder, 'incoming');
  renameSync(incoming, `${incoming}.away`);
  writeFileSync(incoming, '');
  await expect(observation.end()).rejects.toMatchObject({ failure: { code: 'changesUnrecorded' } });
  rmSync(incoming);
  renameSync(`${incoming}.away`, incoming);
  await bench.undo();
  expect(bench.read('a')).toBe('0');
});
