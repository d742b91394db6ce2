import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { expect, test } from 'vitest';
import { checkedProject } from '#e2e/support/bug-checker.ts';
import { runCli } from '#e2e/support/cli.ts';
import { TestApp } from '#e2e/support/test-app.ts';

const files = checkedProject({ 'src/a.ts': '' });

test('the home folder is opened with a warning, and a project is not', async () => {
  const app = await TestApp.open({ files, trusted: false });
  await app.app.call('project.open', { path: homedir() });
  const { projects } = await app.app.call('app.snapshot', {});
  expect(projects.map(({ trust }) => trust.holdsHome)).toEqual([undefined, true]);
});

test.skipIf(process.platform === 'win32')('a project that is deleted while it is open says so', async () => {
  const app = await TestApp.open({ files });
  await app.expectStates({ check: 'passed' });
  rmSync(app.root, { recursive: true });
  await expect.poll(() => app.view.config.failures.map(({ code }) => code)).toContain('folderMissing');
});

const damage = (file) => writeFileSync(file, 'Not a database, but somebody may want it back.'.repeat(100));
function fromTheFuture(file) {
  const db = new DatabaseSync(file);
  db.exec('PRAGMA user_version = 999');
  db.close();
}

test.for([
  ['damaged settings', 'greenloop.db', damage, /cannot open its data in .*greenloop\.db/],
  ['damaged chats', 'project.db', damage, /cannot open its data in .*project\.db/],
  ['newer settings', 'greenloop.db', fromTheFuture, /greenloop\.db was written by a newer version/],
  ['newer chats', 'project.db', fromTheFuture, /project\.db was written by a newer version/],
])('%s are named, and kept as they are', async ([, name, change, message]) => {
  const app = await TestApp.open({ files, trusted: false });
  const { dataFolder } = app.app;
  const file = path.join(name === 'project.db' ? app.app.projects.all[0].folder : dataFolder, name);
  await app.app.dispose();
  change(file);
  const before = readFileSync(file);
  const { exitCode, stderr } = await runCli(['check', app.root], { env: { GREENLOOP_HOME: dataFolder } });
  expect([exitCode, stderr]).toEqual([2, expect.stringMatching(message)]);
  expect(readFileSync(file).equals(before)).toBe(true);
});
