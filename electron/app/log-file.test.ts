import { readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { temporaryProject } from '#e2e/support/project.ts';
import { TestApp } from '#e2e/support/test-app.ts';
import { LogFile, logPath } from './log-file.ts';

test('a failed turn is logged, without the key and without what was said', async () => {
  const app = await TestApp.open({ files: {} });
  app.model.push({
    error: { status: 401, message: `Bad: ${app.model.apiKey} at https://me:pw1@gate.test/?api_key=pw2, Bearer pw3` },
  });
  const { chatId } = await app.call('chat.create', {});
  await app.call('chat.send', { chatId, text: 'My private plans' });
  await app.waitFor('turn.ended');
  const log = readFileSync(logPath(path.join(app.root, '..', 'data')), 'utf8');
  expect(log).toMatch(/a test \d.* Node [^]*turn: .*Bad: /);
  expect(log).not.toMatch(new RegExp(`${app.model.apiKey}|pw\\d|private`));
});

test('the log levels off at two files', () => {
  const folder = temporaryProject({});
  const log = new LogFile(folder, (text) => text);
  for (let line = 0; line < 1000; line++) log.write('word '.repeat(2000));
  expect(readdirSync(folder)).toEqual(['greenloop.log', 'greenloop.log.old']);
  expect(statSync(logPath(folder)).size).toBeLessThan(1_100_000);
});
