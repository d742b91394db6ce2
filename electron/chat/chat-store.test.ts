import { DatabaseSync } from 'node:sqlite';
import { expect, test } from 'vitest';
import { NO_USAGE } from '#shared/domain/chat.ts';
import { ChatLog } from './chat-log.ts';
import { CHAT_SCHEMA, ChatStore } from './chat-store.ts';

function stored(ids, turns = 3) {
  const db = new DatabaseSync(':memory:');
  db.exec(CHAT_SCHEMA);
  const store = new ChatStore(db);
  const logs = ids.map((id) => {
    const record = {
      id,
      title: '',
      origin: 'user',
      mode: 'full',
      updatedAt: 0,
      usage: NO_USAGE,
      queue: [],
      unsettled: false,
    };
    const log = new ChatLog(store, record, () => undefined);
    for (let turn = 0; turn < turns; turn++) {
      log.append({ type: 'user', turnId: `${turn}`, text: `Task ${id}`, from: 'user' });
      log.append({
        type: 'assistant',
        text: 'Hi',
        reasoning: '',
        calls: [],
        model: 'm',
        usage: { ...NO_USAGE, requests: 1 },
      });
      log.append({ type: 'turn.ended', ending: { kind: 'replied' }, changes: { id: `${turn}`, files: [] } });
    }
    return log;
  });
  return { db, store, logs };
}

const indexes = (entries) => entries.map(({ index }) => index);

test('a lost or damaged chat list is made again from the chats', () => {
  const { db, store } = stored(['a', 'b', 'c']);
  db.exec(`DELETE FROM chats WHERE id = 'a'; UPDATE chats SET record = '{"id' WHERE id = 'c'`);
  expect(store.records().sort((a, b) => a.id.localeCompare(b.id))).toMatchObject([
    { title: 'Task a', mode: 'manual', usage: { requests: 3 } },
    { title: 'Task b', mode: 'full' },
    { title: 'Task c', mode: 'manual', usage: { requests: 3 } },
  ]);
});

test('an entry that cannot be read is shown as such, and stays stored', () => {
  const { db, store } = stored(['a'], 1);
  db.exec(`UPDATE chat_events SET event = '{"type":"assis' WHERE position = 1`);
  expect(store.entries('a').map(({ event }) => event.type)).toEqual(['user', 'note', 'turn.ended']);
  expect(db.prepare('SELECT event FROM chat_events WHERE position = 1').get().event).toBe('{"type":"assis');
});

test('pages start with a turn and meet with no gap, and the latest holds an old open card', () => {
  const [log] = stored(['a', 'b']).logs;
  expect(indexes(log.page(2))).toEqual([6, 7, 8]);
  expect(indexes(log.page(3, 6))).toEqual([3, 4, 5]);
  expect(indexes(log.page(50, 3))).toEqual([0, 1, 2]);
  log.append({ type: 'undo.requested', requestId: 'r', undone: [], paths: ['a'] });
  log.append({ type: 'user', turnId: 'last', text: 'More', from: 'user' });
  expect(indexes(log.page(1))).toEqual([6, 7, 8, 9, 10]);
});

test('a huge turn that has ended comes in pages that start with a reply', () => {
  const [log] = stored(['a'], 0).logs;
  log.append({ type: 'user', turnId: 't', text: 'Go', from: 'user' });
  for (let at = 0; at < 500; at++) {
    const calls = [{ id: `${at}`, name: 'read_file', input: {} }];
    log.append({ type: 'assistant', text: '', reasoning: '', calls, model: 'm', usage: NO_USAGE });
    log.append({ type: 'tool.finished', callId: `${at}`, status: 'ok', output: '' });
  }
  expect(log.page(2)).toHaveLength(1001);
  log.append({ type: 'turn.ended', ending: { kind: 'replied' }, changes: { id: 't', files: [] } });
  expect(indexes(log.page(2))).toEqual([999, 1000, 1001]);
  expect(indexes(log.page(3, 999))).toEqual([995, 996, 997, 998]);
  expect(log.page(2, 11)).toHaveLength(11);
});
