import { expect, test } from 'vitest';
import { type ChatDraft, EMPTY_DRAFT } from '#shared/domain/chat.ts';
import { applyChatEvent, type ChatLog, withEarlierPage, withLatestPage } from './chat-log.ts';

const chat = { projectId: 'p', chatId: 'c' };
const empty: ChatLog = { entries: [], openedAt: 0, draft: EMPTY_DRAFT, outputDropped: 0 };
const stream = (log: ChatLog, part: keyof ChatDraft, text: string, from = chat) =>
  applyChatEvent(log, { type: 'chat.streamed', ...from, part, text }, chat);

test('the draft grows, and empties on an entry or a break', () => {
  const log = stream(stream(stream(empty, 'text', 'Hel'), 'reasoning', 'Hm'), 'text', 'lo');
  expect(log.draft).toEqual({ text: 'Hello', reasoning: 'Hm', output: '' });
  expect(applyChatEvent(log, { type: 'chat.draftDropped', ...chat }, chat)).toEqual(empty);
  const entry = { index: 0, at: 0, event: { type: 'tool.started' as const, callId: 'a' } };
  expect(applyChatEvent(log, { type: 'chat.appended', ...chat, entry }, chat)).toEqual({ ...empty, entries: [entry] });
});

test('pages join only where they meet', () => {
  const page = (...indices: number[]) => ({
    draft: EMPTY_DRAFT,
    entries: indices.map((index) => ({ index, at: 0, event: { type: 'tool.started' as const, callId: 'a' } })),
  });
  const opened = withLatestPage(undefined, page(4, 5));
  const scrolled = withEarlierPage(opened, page(2, 3).entries);
  expect(scrolled).toMatchObject({ ...page(2, 3, 4, 5), openedAt: 4 });
  expect(withEarlierPage(opened, page(0, 1).entries)).toBe(opened);
  expect(withLatestPage(scrolled, page(5, 6))).toMatchObject({ ...page(2, 3, 4, 5, 6), openedAt: 4 });
  expect(withLatestPage(scrolled, page(7, 8))).toMatchObject({ ...page(7, 8), openedAt: 7 });
});

test('other chats are ignored', () => {
  expect(stream(empty, 'text', 'x', { ...chat, chatId: 'other' })).toBe(empty);
  expect(stream(empty, 'text', 'x', { ...chat, projectId: 'other' })).toBe(empty);
});

test('only the end of endless output is kept, and the rest is counted', () => {
  const { draft, outputDropped } = stream(stream(empty, 'output', 'x'.repeat(2_000_000)), 'output', 'end');
  expect(draft.output.length).toBeLessThan(1_000_000);
  expect(draft.output.endsWith('xend')).toBe(true);
  expect(outputDropped + draft.output.length).toBe(2_000_003);
});
