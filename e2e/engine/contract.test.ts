import path from 'node:path';
import { expect, test } from 'vitest';
import { checkedProject } from '#e2e/support/bug-checker.ts';
import { commitAll } from '#e2e/support/folders.ts';
import { done, write } from '#e2e/support/replies.ts';
import { TestApp } from '#e2e/support/test-app.ts';

test('events are numbered with no gaps, and lead to the same state as a new snapshot', async () => {
  const app = await TestApp.open({
    files: checkedProject({ 'src/a.ts': 'BUG x' }),
    script: [done(write('src/a.ts', 'ok'))],
    prepare: commitAll,
  });
  await app.call('autofix.set', { enabled: true, warnings: false });
  await expect.poll(() => app.notices).toHaveLength(1);
  await expect
    .poll(() => app.view.git)
    .toMatchObject({ branch: 'main', files: [{ path: 'src/a.ts', status: 'modified' }] });

  expect(app.events.map(({ seq }) => seq)).toEqual(app.events.map((_, index) => index + 1));
  expect((await app.app.call('app.snapshot', {})).projects).toEqual([app.view]);
});

test('a bad request is a failure that names its cause, never a throw', async () => {
  const app = await TestApp.open({ files: { 'a.txt': 'text', '../secret.txt': 'secret' } });
  const projectId = app.view.id;
  const codeOf = async (method, params) => (await app.app.send(method, params)).failure?.code;
  expect(await codeOf('constructor', {})).toBe('badRequest');
  expect(await codeOf('project.open', null)).toBe('badRequest');
  expect(await codeOf('settings.update', { parallelBuilds: 0 })).toBe('badRequest');
  expect(await codeOf('app.openLink', { url: 'file:///etc/passwd' })).toBe('badRequest');
  expect(await codeOf('project.open', { path: path.join(app.root, 'nowhere') })).toBe('folderMissing');
  expect(await codeOf('project.open', { path: path.join(app.root, 'a.txt') })).toBe('folderIsFile');
  expect(await codeOf('chat.load', { projectId, chatId: 'none' })).toBe('notFound');
  expect(await codeOf('file.read', { projectId, path: '../secret.txt' })).toBe('fileOutsideProject');
  expect(await codeOf('file.read', { projectId, path: 'b.txt' })).toBe('fileMissing');
  expect(await codeOf('file.openInEditor', { projectId, path: 'a.txt' })).toBe('editorFailed');
});

test("a problem opens in the user's editor, with the file's name as one argument", async () => {
  const app = await TestApp.open({
    files: { 'editor.cjs': "require('fs').writeFileSync(__dirname + '/opened', process.argv[2])" },
  });
  await app.app.call('settings.update', {
    editorCommand: `node "${path.join(app.root, 'editor.cjs')}" {file}:{line}:{column}`,
  });
  await app.call('file.openInEditor', { path: "it's $(a) file.ts", line: 3 });
  await expect.poll(() => app.read('opened')).toBe(`${path.join(app.root, "it's $(a) file.ts")}:3:1`);
});
