import { expect, test } from 'vitest';
import { type ChatSummary, NO_USAGE } from '#shared/domain/chat.ts';
import { arrangeChats, askingSubtask } from './chat-family.ts';

function chat(id: string, updatedAt: number, more: Partial<ChatSummary> = {}): ChatSummary {
  const activity = { kind: 'idle' } as const;
  return { id, title: id, origin: 'user', mode: 'auto', updatedAt, usage: NO_USAGE, activity, queue: [], ...more };
}

test('subtasks stand under their parent and bring it forward, and critics are left out', () => {
  const rows = arrangeChats([
    chat('critic', 9, { origin: 'critic', parentId: 'other' }),
    chat('grandchild', 8, { origin: 'subtask', parentId: 'child' }),
    chat('other', 8),
    chat('orphan', 6, { origin: 'subtask', parentId: 'gone' }),
    chat('child', 2, { origin: 'subtask', parentId: 'parent' }),
    chat('parent', 1),
  ]);
  expect(rows.map((row) => `${row.depth} ${row.chat.id}`)).toEqual([
    '0 other',
    '0 parent',
    '1 child',
    '2 grandchild',
    '0 orphan',
  ]);
});

test('a card is found through every level of subtasks, and only while it is open', () => {
  const waitingFor = (chatId: string) => ({ activity: { kind: 'waitingForSubtask', chatId } as const });
  const [parent, child] = [chat('parent', 0, waitingFor('child')), chat('child', 0, waitingFor('last'))];
  const asking = chat('last', 0, { activity: { kind: 'waitingForAnswer' } });
  expect(askingSubtask(parent, [parent, child, asking])).toBe(asking);
  expect(askingSubtask(parent, [parent, child, chat('last', 0)])).toBeUndefined();
});
