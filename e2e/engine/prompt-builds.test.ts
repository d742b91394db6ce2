import { expect, test } from 'vitest';
import { autofixing, lastMessage, needsYou, reaches, saveAndBuild, verdicts } from '#e2e/support/autofixing.ts';
import { checkedProject } from '#e2e/support/bug-checker.ts';
import { call, done, edit, held, write } from '#e2e/support/replies.ts';
import { TestApp } from '#e2e/support/test-app.ts';

const A = 'src/a.ts';
const REVIEW = { kind: 'build', name: 'review' } as const;
const project = (source = 'route\n') =>
  checkedProject({ [A]: source }, '  review:\n    prompt: Check the routes.\n    watch: ["src/**"]\n');
const report = (...findings) => ({ calls: [call('report_findings', { findings })] });
const finding = (message) => ({ severity: 'error', file: './src\\a.ts', line: '1', message });

test('runs on demand once the builds pass, can only read, and its findings leave the project green', async () => {
  const script = [{ calls: [write(A, 'mine')] }, { text: 'Looks bad.' }, report(finding('No validation.'))];
  const app = await TestApp.open({ files: project('BUG x\n'), script });
  await app.expectStates({ check: 'failed', review: 'idle' });
  await expect(app.call('job.run', REVIEW)).rejects.toMatchObject({ failure: { code: 'promptNeedsGreen' } });
  await saveAndBuild(app, { [A]: 'route\n' });
  expect(app.model.requests).toEqual([]);

  await app.call('job.run', REVIEW);
  await app.expectStates({ review: 'warnings' });
  expect(app.view.chats).toMatchObject([{ origin: 'promptBuild', title: 'review' }]);
  expect(await app.call('job.problems', REVIEW)).toEqual([
    { severity: 'error', file: A, line: 1, message: 'No validation.' },
  ]);
  expect(app.read(A)).toBe('route\n');
  expect(app.app.projects.all[0].jobs.builds.green).toBe(true);
});

test('its findings make one task, whose edits bring one more run, whose findings are the user’s', async () => {
  const script = [
    report(finding('No validation.')),
    done(edit(A, 'route', 'BUG route')),
    done(edit(A, 'BUG route', 'checked route')),
    report(finding('Still lax.')),
  ];
  const app = await autofixing({ files: project(), script });
  await needsYou(app, 'taskFindingsLeft');
  const task = app.view.chats.find(({ origin }) => origin === 'autofix');
  const [ended] = await app.logged('task.ended', task?.id);
  expect(verdicts(ended.report)).toEqual(['regressed', 'fixed']);
  expect(app.model.requests[1].messages[0].text).toMatch(/src\/a\.ts:1: error: No validation\.[^]*Check the routes\./);
  expect(app.notices.map(({ kind }) => kind)).toEqual(['green', 'offer']);

  await app.restart();
  await needsYou(app, 'taskFindingsLeft');
  expect(app.model.requests).toHaveLength(4);

  app.model.push(done(write(A, 'strict route\n')), report());
  await app.call('autofix.retry', { build: 'review' });
  await app.expectStates({ review: 'passed' });
  await reaches(app, 'green');
  expect(app.model.requests).toHaveLength(6);
});

test('a save to a watched file cancels the run and brings another; a save elsewhere brings none', async () => {
  const app = await autofixing({ files: project(), script: [held(), report()] });
  await expect.poll(() => app.model.requests).toHaveLength(1);
  expect(app.view.autofix.status).toMatchObject({ kind: 'reviewing', build: 'review' });
  app.save({ [A]: 'other route\n' });
  await app.expectStates({ review: 'passed' });
  expect(lastMessage(app)).toBe('Check the routes.');
  await saveAndBuild(app, { 'notes.txt': 'x' });
  await reaches(app, 'green');
  expect([app.job('review')?.state, app.model.requests.length]).toEqual(['passed', 2]);
});

test('a run that reports nothing is no pass, and neither it nor a stopped one is repeated', async () => {
  const app = await autofixing({ files: project(), script: [{ text: 'Fine.' }, { text: 'Really.' }, held()] });
  await needsYou(app, 'promptNoReport');
  expect(app.job('review')?.state).toBe('idle');
  await app.call('autofix.retry', { build: 'review' });
  await expect.poll(() => app.model.requests).toHaveLength(3);
  await app.call('job.stop', REVIEW);
  await reaches(app, 'green');
  expect([app.job('review')?.state, app.model.requests.length]).toEqual(['idle', 3]);
});
