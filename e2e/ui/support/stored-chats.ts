import { readdirSync } from 'node:fs';
import path from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { type AssistantReply, type ChatEvent, NO_USAGE, type ToolCall } from '#shared/domain/chat.ts';
import { type ChatRecord, recordAfter } from '../../../electron/chat/chat-record.ts';
import { ChatStore } from '../../../electron/chat/chat-store.ts';
import { transaction } from '../../../electron/platform/database.ts';

export type StoredChat = Partial<ChatRecord> & { id: string; events: ChatEvent[] };

/** Writes past chats, oldest first, into the one project that has been opened with this home. No engine may be running. */
export function storeChats(home: string, chats: StoredChat[]): void {
  const projects = path.join(home, 'greenloop', 'projects');
  using db = new DatabaseSync(path.join(projects, readdirSync(projects)[0] ?? '', 'project.db'));
  const store = new ChatStore(db);
  transaction(db, () => {
    for (const [order, { events, ...given }] of chats.entries()) {
      const at = Date.now() - chats.length + order;
      const blank = { title: '', updatedAt: at, usage: NO_USAGE, queue: [], unsettled: false };
      let record: ChatRecord = { ...blank, origin: 'user', mode: 'auto', ...given };
      store.save(record);
      for (const [index, event] of events.entries()) {
        record = recordAfter(record, { index, at, event });
        store.append(record, { index, at, event });
      }
    }
  });
}

export function said(text: string): ChatEvent {
  return { type: 'user', turnId: text, text, from: 'user' };
}

export function replied(text: string, ...calls: ToolCall[]): AssistantReply {
  return { type: 'assistant', text, reasoning: '', calls, model: 'openai-compatible/scripted', usage: NO_USAGE };
}

export const ENDED: ChatEvent = { type: 'turn.ended', ending: { kind: 'replied' }, changes: { id: 'none', files: [] } };

/** `count` turns of a question and its answer. */
export function conversation(count: number, answer: (turn: number) => string): ChatEvent[] {
  return Array.from({ length: count }, (_, turn) => [said(`Question ${turn}?`), replied(answer(turn)), ENDED]).flat();
}
