import { existsSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { startCli } from '#e2e/support/cli.ts';
import { done, edit, execute, write } from '#e2e/support/replies.ts';
import { TestApp } from '#e2e/support/test-app.ts';

test('a chat that was killed in the middle of a call reopens whole, goes on, and can be undone', async () => {
  const app = await TestApp.open({
    files: {
      'a.txt': 'one\n',
      'slow.cjs': 'require("fs").appendFileSync("../runs", "x"); setTimeout(() => {}, 20000)',
    },
    script: [
      { text: 'Three things.', calls: [edit('a.txt', 'one', 'uno'), execute('node slow.cjs'), write('b.txt', 'x')] },
      done(),
    ],
  });
  await app.app.dispose();
  const env = { ...app.model.env(), GREENLOOP_HOME: path.join(app.root, '..', 'data') };
  const cli = startCli(['run', app.root, '--mode', 'full', '--prompt', 'Go'], { env });
  await expect.poll(() => existsSync(path.join(app.root, '..', 'runs'))).toBe(true);
  cli.process.kill('SIGKILL');
  await cli.result;

  await app.restart();
  const chatId = app.view.chats[0].id;
  const { ending, changes } = await app.waitFor('turn.ended');
  expect(ending).toMatchObject({ kind: 'failed', failure: { code: 'turnInterrupted' } });
  await app.call('chat.retry', { chatId });
  expect((await app.waitFor('turn.ended', 2)).ending.kind).toBe('completed');
  const results = app.model.requests[1].messages.filter(({ role }) => role === 'tool').map(({ text }) => text);
  expect(results).toEqual([
    expect.stringContaining('a.txt'),
    expect.stringMatching(/^Interrupted/),
    expect.stringMatching(/^Not run/),
  ]);
  expect(app.read('../runs')).toBe('x');
  await app.call('chat.undo', { chatId, changeSet: changes.id });
  expect(app.read('a.txt')).toBe('one\n');
});
