import { DatabaseSync } from 'node:sqlite';
import { expect, test, vi } from 'vitest';
import { CHAT_SCHEMA, ChatStore } from './chat-store.ts';
import { Chats } from './chats.ts';

test('old logs leave the memory and come back whole, but that of an open turn stays', () => {
  const db = new DatabaseSync(':memory:');
  db.exec(CHAT_SCHEMA);
  const store = new ChatStore(db);
  const chats = new Chats(store, { mask: (text) => text });
  const [open, oldest, ...rest] = Array.from({ length: 100 }, (_, index) => {
    const { log } = chats.create({});
    log.append({ type: 'user', turnId: 't', text: `Task ${index}`, from: 'user' });
    if (index > 0) log.append({ type: 'turn.ended', ending: { kind: 'replied' }, changes: { id: 't', files: [] } });
    return log;
  });
  const reads = vi.spyOn(store, 'entries');
  expect([open.events.length, rest.at(-1).events.length]).toEqual([1, 2]);
  expect(reads).not.toHaveBeenCalled();

  oldest.append({ type: 'user', turnId: 'u', text: 'More', from: 'user' });
  expect(reads).toHaveBeenCalledOnce();
  expect(oldest.entries.map(({ index, event }) => [index, event.text])).toEqual([
    [0, 'Task 1'],
    [1, undefined],
    [2, 'More'],
  ]);
});
