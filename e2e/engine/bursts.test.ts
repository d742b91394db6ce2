import { rmSync, utimesSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { Installs } from '../../electron/app/installs.ts';
import { checkedProject } from '../support/bug-checker.ts';
import { commitAll, writeFiles } from '../support/folders.ts';
import { temporaryProject } from '../support/project.ts';
import { TestApp } from '../support/test-app.ts';

const RECORD = 'node_modules/.package-lock.json';

test("git counts as writing while it holds the index's lock, unless a crash left that", async () => {
  const app = await TestApp.open({ files: { a: '' }, prepare: commitAll });
  const { watch } = app.app.projects.all[0];
  await watch.started;
  app.save({ '.git/index.lock': '' });
  expect(watch.isToolWriting()).toBe(true);
  utimesSync(path.join(app.root, '.git/index.lock'), 1, 1);
  expect(watch.isToolWriting()).toBe(false);
});

test('an install lasts from its first package to its record, and caches and old records are none', () => {
  const root = temporaryProject({ [`web/${RECORD}`]: '' });
  const record = path.join(root, 'web', RECORD);
  utimesSync(record, 1, 1);
  const installs = new Installs(root);
  const note = (...paths) => [installs.note(paths), installs.underWay];
  expect(note('web/node_modules/.vite', 'src/a.ts')).toEqual([false, false]);
  rmSync(record);
  expect(note(`web/${RECORD}`, 'web/node_modules/left-pad')).toEqual([false, true]);
  writeFiles(root, { [`web/${RECORD}`]: '' });
  utimesSync(record, new Date(), new Date(Date.now() + 1000));
  expect(note('web/node_modules')).toEqual([true, false]);
  expect(note(`web/${RECORD}`)).toEqual([false, false]);
});

test('an install that changes no watched file runs the builds again, but one by a build does not', async () => {
  const files = checkedProject({ 'src/a.ts': '', [RECORD]: '' });
  const app = await TestApp.open({ files });
  await app.expectStates({ check: 'passed' });
  // Right after a run it would be taken for that run's own.
  await expect
    .poll(() => (app.runCount('check') > 1 ? 'rerun' : app.save({ [RECORD]: '' })), { interval: 300 })
    .toBe('rerun');
  await app.expectStates({ check: 'passed' });

  const { builds } = app.app.projects.all[0].jobs;
  await builds.settle(new AbortController().signal);
  builds.run('check');
  expect(builds.anyRunning).toBe(true);
  const { id } = builds.latestRun('check');
  builds.noteInstall();
  await builds.settle(new AbortController().signal);
  expect(builds.latestRun('check').id).toBe(id);
});
