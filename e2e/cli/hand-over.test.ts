import { existsSync, readdirSync, statSync } from 'node:fs';
import { connect } from 'node:net';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test, vi } from 'vitest';
import { checkedProject } from '#e2e/support/bug-checker.ts';
import { runCli, startCli } from '#e2e/support/cli.ts';
import { done, edit, execute, held } from '#e2e/support/replies.ts';
import { TestApp } from '#e2e/support/test-app.ts';
import { serveCalls } from '../../electron/server/call-server.ts';
import { doorFile, readDoor } from '../../electron/server/hand-over.ts';
import { startScriptedModel } from '../model/scripted-model.ts';

const DEPLOY = 'scripts:\n  seed:\n    command: node -v\n';

/** An app that holds the project, and a terminal with a model of its own. */
async function holding(script, options = {}) {
  const app = await TestApp.open({ files: checkedProject({ 'src/a.ts': 'BUG one\n' }, DEPLOY), ...options });
  const close = await serveCalls(app.app);
  const model = await startScriptedModel(script);
  onTestFinished(() => close().then(() => model.close()));
  const terminal = { cwd: app.root, env: { ...model.env(), GREENLOOP_HOME: app.app.dataFolder } };
  return { app, model, terminal, close };
}

test("fix runs in the app, with the caller's model and rules, and leaves the switch as it was", async () => {
  const { app, model, terminal } = await holding(
    [{ calls: [execute('node -v'), execute('git --version')] }, done(edit('src/a.ts', 'BUG ', ''))],
    {
      settings: { quietSeconds: 3600 },
    },
  );
  const { exitCode, stdout, stderr } = await runCli(['fix', '--json', '--allow', 'node -v'], terminal);
  expect(JSON.parse(stdout)).toMatchObject({ status: 'green', tasks: [{ outcome: 'fixed' }], usage: { requests: 2 } });
  expect(exitCode).toBe(0);
  expect(stderr).toContain('Attempt 1 on check: fixed');
  expect(await app.logged('tool.finished')).toMatchObject([{ status: 'ok' }, { status: 'refused' }, {}, {}]);
  expect([model.requests.length, app.model.requests.length]).toEqual([2, 0]);
  expect(app.view.autofix.enabled).toBe(false);
});

test('run is a chat of the app, which asks the user again once the call is over', async () => {
  const { app, terminal } = await holding([done(execute('node -v')), { text: 'Not allowed.' }]);
  expect(await runCli(['run', '--prompt', 'Which Node?'], terminal)).toMatchObject({
    exitCode: 0,
    stdout: 'Not allowed.\n',
  });
  app.model.push(done(execute('node -v')));
  await app.call('chat.send', { chatId: app.view.chats[0].id, text: 'Try again' });
  expect((await app.waitFor('approval.requested')).reason).toBe('notAllowed');
});

test('a plan that is asked for from a terminal is not held up by Flow', async () => {
  const { model, terminal } = await holding([{ text: 'Hm.' }]);
  await runCli(['run', '--mode', 'plan', '--prompt', 'Plan it'], terminal);
  expect(model.requests[0].system).toMatch(/Plan mode[^]*all in one call/);
});

test.skipIf(process.platform === 'win32')('Ctrl-C ends a fix that waits behind another', async () => {
  const { app, model, terminal } = await holding([held()]);
  const first = startCli(['fix'], terminal);
  await expect.poll(() => model.requests.length).toBe(1);
  const subscribe = vi.spyOn(app.app, 'subscribe');
  const second = startCli(['fix'], terminal);
  await expect.poll(() => subscribe.mock.calls.length).toBe(1);
  second.process.kill('SIGINT');
  expect((await second.result).exitCode).toBe(1);
  expect(await app.logged('task.ended')).toEqual([]);
  first.process.kill('SIGINT');
  await first.result;
});

test('a call is trust for its builds, for as long as it runs', async () => {
  const { app, terminal } = await holding([], { trusted: false });
  const { exitCode, stdout } = await runCli(['check'], terminal);
  expect([exitCode, stdout]).toEqual([1, expect.stringContaining('Found one')]);
  expect(app.view.trust).toMatchObject({ trusted: false, pending: [{}, {}] });
  await expect(app.call('job.run', { kind: 'build', name: 'check' })).rejects.toMatchObject({
    failure: { code: 'projectUntrusted' },
  });

  app.save({ '.greenloop/build.yml': 'builds: [' });
  expect(await runCli(['check'], terminal)).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('build.yml'),
  });
});

test.skipIf(process.platform === 'win32').for(['SIGINT', 'SIGKILL', 'quit'])('at %s the files go back', async (how) => {
  const { app, model, terminal, close } = await holding([{ calls: [edit('src/a.ts', 'one', 'two')] }, held()]);
  const cli = startCli(['fix'], terminal);
  await expect.poll(() => model.requests.length).toBe(2);
  if (how === 'quit') await close();
  else cli.process.kill(how);
  expect((await cli.result).exitCode).toBe(how === 'SIGKILL' ? null : 1);
  expect((await app.waitFor('task.ended')).report.outcome).toBe('cancelled');
  expect(app.read('src/a.ts')).toBe('BUG one\n');
});

test.skipIf(process.platform === 'win32')(
  'only the user can call, and a holder that takes no calls is named',
  async () => {
    const { app, terminal, close } = await holding([]);
    const file = doorFile(app.app.dataFolder, process.pid);
    const { address } = readDoor(file);
    expect([file, path.dirname(address)].map((name) => statSync(name).mode & 0o077)).toEqual([0, 0]);
    const request = {
      token: 'wrong',
      version: '0.1.0',
      root: app.root,
      call: { command: 'check' },
      caller: { allow: [] },
    };
    for (const line of [JSON.stringify(request), 'not JSON']) {
      const socket = connect(address);
      socket.write(`${line}\n`);
      expect(await text(socket)).toBe('');
    }

    await close();
    expect([existsSync(path.dirname(address)), readdirSync(path.dirname(file))]).toEqual([false, []]);
    expect(await runCli(['check'], terminal)).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('already open in a test'),
    });
  },
);
