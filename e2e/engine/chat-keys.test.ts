import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { call, done, edit, execute, held, write } from '#e2e/support/replies.ts';
import { TestApp } from '#e2e/support/test-app.ts';

async function withKeyInFile(mode, script, files = {}) {
  const app = await TestApp.open({ files, script });
  const key = app.model.apiKey;
  app.save({ 'config.txt': `port=1\nkey=${key}\n` });
  const { chatId } = await app.call('chat.create', { mode });
  await app.call('chat.send', { chatId, text: 'Go' });
  return { app, chatId, key };
}

test('no card, answer, document or queued message holds the key', async () => {
  const last = held({ calls: [call('write_plan', { plan: 'Do it.', steps: ['Do it'] })] });
  const { app, chatId, key } = await withKeyInFile('manual', [
    { calls: [edit('config.txt', 'port=1', 'port=2')] },
    last,
  ]);
  const { callId } = await app.waitFor('approval.requested');
  await app.call('chat.answer', { chatId, callId, answer: 'approve', reason: key });
  await expect.poll(() => app.model.requests.length).toBe(2);
  await app.call('chat.send', { chatId, text: `Use ${key}` });
  await app.call('chat.editQueued', { chatId, messageId: app.view.chats[0].queue[0].id, text: `Take ${key}` });
  await app.call('chat.setMode', { chatId, mode: 'plan' });
  last.release();
  const card = await app.waitFor('card.opened');
  const { version } = await app.call('plan.read', { chatId, document: 'plan' });
  await app.call('plan.save', { chatId, document: 'plan', text: key, version });
  await app.call('chat.answerCard', { chatId, callId: card.callId, answer: { kind: 'keepPlanning', feedback: key } });
  expect(app.read('config.txt')).toBe(`port=2\nkey=${key}\n`);
  expect(JSON.stringify([app.events, app.model.requests])).not.toContain(key);
});

test('the mask is never written over the key that it stands for', async () => {
  const { app, key } = await withKeyInFile('auto', [
    { calls: [write('config.txt', 'port=2\nkey=[API key]\n'), edit('config.txt', '1\nkey=[API key]', '2')] },
    { text: 'I see.' },
  ]);
  await app.waitFor('turn.ended');
  expect(app.read('config.txt')).toBe(`port=1\nkey=${key}\n`);
  for (const { output } of await app.logged('tool.finished')) expect(output).toContain('stands for a secret');
});

// Windows' terminal breaks long lines.
test.skipIf(process.platform === 'win32')(
  'long output is kept whole on disk, with no part of the key wherever it is cut',
  async () => {
    const flood = `const key = /key=(.*)/.exec(require('fs').readFileSync('config.txt', 'utf8'))[1];
    console.log(Array(3000).fill(key).join(' '))`;
    const { app, key } = await withKeyInFile('full', [done(execute('node flood.cjs'))], { 'flood.cjs': flood });
    await app.waitFor('turn.ended');
    const folder = path.join(app.app.projects.all[0].folder, 'output');
    const kept = readFileSync(path.join(folder, readdirSync(folder)[0]), 'utf8');
    expect(kept.split('[API key]').length).toBeGreaterThan(2000);
    const everything = JSON.stringify([kept, app.events]);
    expect(everything.includes(key.slice(-10))).toBe(false);
  },
);
