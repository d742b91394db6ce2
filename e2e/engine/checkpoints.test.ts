import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { checkedProject } from '#e2e/support/bug-checker.ts';
import { startCli } from '#e2e/support/cli.ts';
import { done, execute } from '#e2e/support/replies.ts';
import { TestApp } from '#e2e/support/test-app.ts';
import { entriesOf } from '#e2e/support/workspace.ts';
import { listProcesses } from '../../electron/platform/process-table.ts';

/** Leaves a process behind that no hang-up reaches, and then waits to be killed. */
const LINGER = `
const stray = require('child_process').spawn(process.execPath, ['-e', 'setTimeout(() => {}, 60000)'], { detached: true, stdio: 'ignore' });
require('fs').writeFileSync('../stray.tmp', String(stray.pid));
require('fs').renameSync('../stray.tmp', '../stray');
setTimeout(() => {}, 60000);`;

async function killMidway(app, start) {
  await app.app.dispose();
  const env = { ...process.env, ...app.model.env(), GREENLOOP_HOME: path.join(app.root, '..', 'data') };
  const child = start(env);
  onTestFinished(() => void child.kill('SIGKILL'));
  await expect.poll(() => existsSync(path.join(app.root, '..', 'stray'))).toBe(true);
  child.kill('SIGKILL');
  await once(child, 'exit');
  const stray = Number(readFileSync(path.join(app.root, '..', 'stray'), 'utf8'));
  return async () => (await listProcesses()).some(({ pid }) => pid === stray);
}

async function answerUndo(app) {
  const { requestId, paths } = await app.waitFor('undo.requested');
  await app.call('chat.answerUndo', { chatId: app.view.chats[0].id, requestId, undo: true });
  return paths;
}

describe.skipIf(process.platform === 'win32')('checkpoints', () => {
  test('after a kill in a fix command, the next start ends its stray and asks about its writes', async () => {
    const files = { 'src/a.ts': 'BUG one\n', 'linger.cjs': LINGER };
    const fix = '    fix: echo half > src/a.ts && chmod +x check.cjs && node linger.cjs\n';
    const app = await TestApp.open({ files: checkedProject(files, fix), trusted: false });
    const before = entriesOf(app.root);
    const isStrayAlive = await killMidway(app, (env) => startCli(['fix', app.root], { env }).process);
    expect(await isStrayAlive()).toBe(true);
    await app.restart();
    expect(await isStrayAlive()).toBe(false);
    expect(await answerUndo(app)).toEqual(['check.cjs', 'src/a.ts']);
    expect(entriesOf(app.root)).toEqual(before);
  });

  test('in plan mode, all that an approved command did is undone or reported', async () => {
    const app = await TestApp.open({
      files: {
        '.gitignore': '.env\n*.log\n',
        '.env': 'KEY=1',
        a: 'a',
        'work.sh': 'chmod +x a; ln -s a link; mkdir -p new/empty; echo KEY=2 > .env; echo x >> app.log',
        'app.log': '',
      },
      script: [{ calls: [execute('sh work.sh')] }, { text: 'Seen.' }],
    });
    const before = entriesOf(app.root);
    const { chatId } = await app.call('chat.create', { mode: 'plan' });
    await app.call('chat.send', { chatId, text: 'Look around' });
    await app.call('chat.answer', {
      chatId,
      callId: (await app.waitFor('approval.requested')).callId,
      answer: 'approve',
    });
    expect(await answerUndo(app)).toEqual(['.env', 'a', 'link', 'new/empty']);
    await app.waitFor('turn.ended');
    expect(entriesOf(app.root)).toEqual({ ...before, 'app.log': expect.any(String) });
    expect((await app.waitFor('note')).failure).toEqual({ code: 'undoOutOfReach', params: { paths: 'app.log' } });
    expect((await app.waitFor('tool.finished')).output).toContain('cannot be put back: app.log');
  });

  test('a forbidden write is asked about after a kill too', async () => {
    const app = await TestApp.open({
      files: { a: 'a', 'linger.cjs': `require('fs').writeFileSync('a', 'written');${LINGER}` },
      script: [{ calls: [execute('node linger.cjs')] }, { text: 'Seen.' }],
    });
    const { chatId } = await app.call('chat.create', { mode: 'plan' });
    await app.call('chat.send', { chatId, text: 'Look around' });
    const { callId } = await app.waitFor('approval.requested');
    const script = `
      const { createApp } = await import(${JSON.stringify(new URL('../../electron/app/app.ts', import.meta.url))});
      const app = await createApp({ host: { name: 'a test', attended: true, notify() {} }, env: process.env });
      await app.call('project.open', { path: process.cwd() });
      const [{ id: projectId }] = (await app.call('app.snapshot', {})).projects;
      await app.call('chat.answer', { projectId, ...${JSON.stringify({ chatId, callId, answer: 'approve' })} });`;
    await killMidway(app, (env) =>
      spawn(process.execPath, ['--input-type=module', '-e', script], { cwd: app.root, env }),
    );
    await app.restart();
    expect((await app.waitFor('writes.forbidden')).paths).toEqual(['a']);
    await answerUndo(app);
    expect(app.read('a')).toBe('a');
    expect((await app.waitFor('turn.ended')).ending.kind).toBe('replied');
    expect((await app.waitFor('tool.finished')).status).toBe('interrupted');
  });

  test('past the size limit, the oldest turn can no longer be undone, and says so', async () => {
    const files = { 'make.cjs': "require('fs').writeFileSync('data', require('crypto').randomBytes(7e6))" };
    const turn = done(execute('node make.cjs'));
    const app = await TestApp.open({ files, script: [turn, turn, turn], settings: { checkpointMegabytes: 16 } });
    const { chatId } = await app.call('chat.create', { mode: 'full' });
    const ids = [];
    for (const nth of [1, 2, 3]) {
      await app.call('chat.send', { chatId, text: 'Make data' });
      ids.push((await app.waitFor('turn.ended', nth)).changes.id);
    }
    await app.restart();
    const before = entriesOf(app.root);
    const undo = (changeSet) => app.call('chat.undo', { chatId, changeSet });
    await expect(undo(ids[0])).rejects.toMatchObject({ failure: { code: 'changesPruned' } });
    expect(entriesOf(app.root)).toEqual(before);
    await undo(ids[2]);
    await answerUndo(app);
    expect(entriesOf(app.root)).not.toEqual(before);
  });
});
