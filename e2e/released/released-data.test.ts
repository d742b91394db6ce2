import { mkdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { expect, test } from 'vitest';
import { checkedProject } from '#e2e/support/bug-checker.ts';
import { writeFiles } from '#e2e/support/folders.ts';
import { done } from '#e2e/support/replies.ts';
import { TestApp } from '#e2e/support/test-app.ts';
import { digest } from '../../electron/platform/content-hash.ts';

/** Each numbered folder is a dump of a data folder that a release wrote. It never changes. */
function restore(format, root) {
  const dump = (name) => readFileSync(path.join(import.meta.dirname, format, name), 'utf8');
  const data = path.join(root, '..', 'data');
  const project = path.join(data, 'projects', digest(root));
  mkdirSync(project, { recursive: true });
  for (const [folder, name] of [
    [data, 'greenloop'],
    [project, 'project'],
  ]) {
    const db = new DatabaseSync(path.join(folder, `${name}.db`));
    const inJson = JSON.stringify(root).slice(1, -1);
    db.exec(
      dump(`${name}.sql`)
        .replaceAll("'{{root}}'", () => `'${root}'`)
        .replaceAll('{{root}}', () => inJson),
    );
    db.close();
  }
  const store = Object.entries(JSON.parse(dump('checkpoints.json')));
  writeFiles(
    path.join(project, 'checkpoints'),
    Object.fromEntries(store.map(([name, bytes]) => [name, Buffer.from(bytes, 'base64')])),
  );
}

test('data of format 1 opens whole: settings, trust, chats, an open card, a stuck task and undo', async () => {
  const app = await TestApp.open({
    files: checkedProject({ 'src/a.ts': 'uno\ntwo\n', 'src/b.ts': 'BUG hard\n' }),
    prepare: (root) => restore('1', root),
    trusted: false,
    script: [done()],
  });
  const { settings } = await app.app.call('app.snapshot', {});
  expect(settings).toMatchObject({
    theme: 'dark',
    taskAttempts: 4,
    model: { provider: 'anthropic', name: 'some-model' },
  });
  expect(app.view).toMatchObject({
    trust: { trusted: true, pending: [] },
    autofix: { enabled: true, warnings: false },
  });
  expect(app.view.chats).toMatchObject([
    { title: 'Now the second', mode: 'manual', activity: { kind: 'waitingForAnswer' } },
    { title: 'check', origin: 'autofix' },
    { title: 'Translate the first word', usage: { requests: 2 } },
  ]);
  const [waiting, , finished] = app.view.chats.map(({ id }) => id);
  expect(await app.call('chat.search', { query: 'переименую' })).toEqual([finished]);
  await expect
    .poll(() => app.view.autofix.status)
    .toMatchObject({ kind: 'needsYou', builds: [{ reason: { code: 'taskBlocked' } }] });

  const { callId } = await app.waitFor('approval.requested');
  await app.call('chat.answer', { chatId: waiting, callId, answer: 'reject' });
  expect((await app.waitFor('turn.ended')).ending.kind).toBe('completed');
  const [{ changes }] = await app.logged('turn.ended', finished);
  await app.call('chat.undo', { chatId: finished, changeSet: changes.id });
  expect(app.read('src/a.ts')).toBe('one\ntwo\n');
});
