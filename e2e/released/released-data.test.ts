import { chmodSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { expect, test } from 'vitest';
import { checkedProject } from '#e2e/support/bug-checker.ts';
import { writeFiles } from '#e2e/support/folders.ts';
import { initRepository } from '#e2e/support/git.ts';
import { done } from '#e2e/support/replies.ts';
import { TestApp } from '#e2e/support/test-app.ts';
import { digest } from '../../electron/platform/content-hash.ts';

/** Each numbered folder is a dump of a data folder that a release wrote. It never changes. */
const dumped = (format, name) => readFileSync(path.join(import.meta.dirname, format, name), 'utf8');

function unpack(json, folder) {
  const files = Object.entries(JSON.parse(json)).map(([name, bytes]) => [name, Buffer.from(bytes, 'base64')]);
  writeFiles(folder, Object.fromEntries(files));
}

/** Returns the project's folder in it. */
function restore(format, root) {
  const dump = (name) => dumped(format, name);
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
  unpack(dump('checkpoints.json'), path.join(project, 'checkpoints'));
  return project;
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

async function openFormat2(script = []) {
  let stored;
  const app = await TestApp.open({
    files: JSON.parse(dumped('2', 'working-tree.json')),
    prepare(root) {
      chmodSync(path.join(root, 'run.sh'), 0o755);
      initRepository(root);
      const folder = restore('2', root);
      unpack(dumped('2', 'other-files.json'), folder);
      using db = new DatabaseSync(path.join(folder, 'project.db'));
      stored = db.prepare('SELECT * FROM chat_events ORDER BY position').all();
    },
    trusted: false,
    script,
  });
  await expect
    .poll(() => app.view.autofix.status)
    .toMatchObject({ kind: 'needsYou', builds: [{ build: 'check', reason: { code: 'taskBlocked' } }] });
  return {
    app,
    stored,
    chat: (title) => app.view.chats.find((chat) => chat.title === title && chat.origin !== 'critic'),
  };
}

test('data of format 2 opens whole: settings, rules, every event, a plan, an image, a journal and the tasks', async () => {
  const { app, stored, chat } = await openFormat2();
  expect((await app.app.call('app.snapshot', {})).settings).toMatchObject({
    language: 'ru',
    taskCost: 1.5,
    rigorReviews: 3,
    model: { name: 'some-model', contextWindow: 64_000 },
  });
  expect(app.view).toMatchObject({
    trust: { trusted: true, pending: [] },
    autofix: { enabled: true, warnings: false, newWarnings: true, push: false },
    rules: [{ prefix: 'node check.cjs' }, { prefix: 'git count-objects' }],
  });
  expect(app.view.chats).toHaveLength(12);
  for (const { id } of app.view.chats) {
    const events = stored.filter(({ chat_id }) => chat_id === id).map(({ event }) => JSON.parse(event));
    expect((await app.call('chat.load', { chatId: id })).entries).toMatchObject(events.map((event) => ({ event })));
  }
  expect(app.view.chats.flatMap(({ outcome }) => outcome ?? [])).toEqual(['stuck', 'fixed', 'fixed']);

  const { id: chatId, plan } = chat('Planned');
  expect(plan.steps).toMatchObject([{ status: 'done' }, { status: 'pending' }]);
  expect((await app.call('plan.read', { chatId, document: 'plan' })).text).toBe('# План\nТолько первое.');
  expect(chat('Write the glossary').parentId).toBe(chatId);
  const [{ images }] = await app.logged('user', chatId);
  expect((await app.call('chat.image', { id: images[0].id })).url).toMatch(/^data:image\/png;base64,iVBOR/);
  const { path: skill } = await app.call('rigor.keepRules', { chatId: chat('Fix the typo').id, task: 0 });
  expect(app.read(skill)).toContain('Sentences start with a capital.');
  expect(await app.call('rigor.source', { hash: '000930da098e8019104d21f664e09fffd8ba8728' })).toEqual({
    text: expect.stringContaining('cat'),
  });
  expect(app.model.requests).toEqual([]);
});

test('work of format 2 goes on: open cards, a queue, a compacted chat, undo, a discard and a suspect change', async () => {
  const { app, chat } = await openFormat2([done(), { text: 'Said.' }, { text: 'B it is.' }, { text: 'Welcome.' }]);
  const ended = (chatId, turns) => expect.poll(() => app.logged('turn.ended', chatId)).toHaveLength(turns);
  const lastRequest = () => app.model.requests.at(-1).messages.map(({ text }) => text);
  const [waiting, asking, compacted, planned] = ['Now the second', 'Name the project', 'Read the notes', 'Planned'].map(
    (title) => chat(title).id,
  );

  const [{ callId }] = await app.logged('approval.requested', waiting);
  await app.call('chat.answer', { chatId: waiting, callId, answer: 'approve' });
  // A yes holds for a file by its whole path, and the dump was made in another folder.
  await expect.poll(() => app.logged('approval.requested', waiting)).toHaveLength(2);
  await app.call('chat.answer', { chatId: waiting, callId, answer: 'approve' });
  await ended(waiting, 2);
  expect([app.read('src/a.ts'), lastRequest().at(-1)]).toEqual(['uno\ndos\n', expect.stringContaining('And say so')]);

  const [card] = await app.logged('card.opened', asking);
  await app.call('chat.answerCard', {
    chatId: asking,
    callId: card.callId,
    answer: { kind: 'answers', answers: [['B']] },
  });
  await ended(asking, 1);
  expect(lastRequest().at(-1)).toContain('Answer: B');

  await app.call('chat.send', { chatId: compacted, text: 'Thanks' });
  await ended(compacted, 3);
  expect(lastRequest()[0]).toContain('Some notes are read.');

  const [{ changes: undoing }] = await app.logged('undo.done', compacted);
  await app.call('chat.undo', { chatId: compacted, changeSet: undoing.id });
  const [{ changes }] = await app.logged('turn.ended', planned);
  await app.call('chat.undo', { chatId: planned, changeSet: changes.id });
  await app.call('git.undoDiscard', (await app.call('git.changes', {})).lastDiscard);
  await app.call('autofix.accept', { changeSet: Object.keys(app.view.autofix.suspects)[0] });
  expect(['summary.txt', 'run.sh', 'draft.txt', 'src/b.ts'].map((file) => app.read(file))).toEqual([
    'Six notes.\n',
    'echo old\n',
    'discarded\r\n',
    '// @ts-ignore\nhard\n',
  ]);
  expect(existsSync(path.join(app.root, 'docs'))).toBe(false);
});
