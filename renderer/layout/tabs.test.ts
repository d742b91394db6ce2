import { expect, test } from 'vitest';
import { addTab, currentChatId, FIRST_TABS, frontTab, NEW_CHAT, removeTabs, showTab, type Tab } from './tabs.ts';

const chat = (chatId: string): Tab => ({ kind: 'chat', chatId });
const file = (line: number): Tab => ({ kind: 'file', path: 'a.ts', line });
const shown = (...tabs: Tab[]) => tabs.reduce(showTab, FIRST_TABS);

test('a tab that is open moves to the new place, and keeps its own in the strip', () => {
  const set = shown(file(1), chat('a'), file(9));
  expect(set.tabs).toEqual([NEW_CHAT, file(9), chat('a')]);
  expect(frontTab(set)).toEqual(file(9));
});

test('closing the front tab goes back to the one shown before it', () => {
  expect(frontTab(removeTabs(shown(chat('a'), chat('b'), chat('a'), file(1)), ({ kind }) => kind === 'file'))).toEqual(
    chat('a'),
  );
  expect(removeTabs(shown(chat('a')), () => true)).toEqual(FIRST_TABS);
});

test('the current chat is the last one in front, never one that opened behind', () => {
  expect(currentChatId(addTab(shown(chat('a'), file(1)), chat('behind')))).toBe('a');
  expect(currentChatId(shown(chat('a'), NEW_CHAT, file(1)))).toBeUndefined();
});
