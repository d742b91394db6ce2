import { expect, test } from 'vitest';
import { checkedProject } from '#e2e/support/bug-checker.ts';
import { done, edit, held } from '#e2e/support/replies.ts';
import { TestApp } from '#e2e/support/test-app.ts';
import { AutofixPause } from './autofix-pause.ts';

test.for(['tray', 'switch'])('a pause puts the files back, and the %s takes the task up again', async (by) => {
  const app = await TestApp.open({
    files: checkedProject({ 'src/a.ts': 'BUG one\n' }),
    script: [{ calls: [edit('src/a.ts', 'one', 'half')] }, held(), done(edit('src/a.ts', 'BUG ', ''))],
  });
  const pause = new AutofixPause(app.app);
  await app.call('autofix.set', { enabled: true, warnings: false });
  await expect.poll(() => app.model.requests.length).toBe(2);
  pause.pause();
  await expect.poll(() => app.view.autofix).toMatchObject({ paused: true, status: { kind: 'off' } });
  expect([app.read('src/a.ts'), pause.actions]).toEqual(['BUG one\n', { pause: false, resume: true }]);

  if (by === 'tray') pause.resume();
  else await app.call('autofix.set', { enabled: true });
  await expect.poll(() => app.view.autofix.status.kind).toBe('green');
  expect([app.read('src/a.ts'), pause.actions]).toEqual(['one\n', { pause: true, resume: false }]);
});

test('a choice that is changed during a pause leaves autofix paused, not off', async () => {
  const app = await TestApp.open({ files: checkedProject({ 'src/a.ts': '' }) });
  await app.call('autofix.set', { enabled: true, warnings: false });
  const pause = new AutofixPause(app.app);
  pause.pause();
  await app.call('autofix.set', { enabled: false, warnings: true });
  await expect.poll(() => app.view.autofix).toMatchObject({ enabled: false, paused: true, warnings: true });
  pause.resume();
  await expect.poll(() => app.view.autofix).toMatchObject({ enabled: true, warnings: true });
});

test('a pause holds a project that opens later, and does not outlast the app', async () => {
  const app = await TestApp.open({ files: checkedProject({ 'src/a.ts': '' }) });
  await app.call('autofix.set', { enabled: true, warnings: false });
  new AutofixPause(app.app).pause();
  await app.call('project.close', {});
  await app.app.call('project.open', { path: app.root });
  await expect.poll(() => app.view.autofix).toMatchObject({ enabled: false, paused: true });
  await app.restart();
  expect(app.view.autofix.enabled).toBe(true);
});

test('resuming never switches autofix on where the user had it off', async () => {
  const app = await TestApp.open({ files: checkedProject({ 'src/a.ts': '' }) });
  const pause = new AutofixPause(app.app);
  pause.pause();
  pause.resume();
  expect(pause.actions).toEqual({ pause: false, resume: false });
});
