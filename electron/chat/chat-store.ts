import type { DatabaseSync } from 'node:sqlite';
import type { ChatEntry, ChatEvent, ChatSummary } from '#shared/domain/chat.ts';
import { transaction } from '../platform/database.ts';

export const CHAT_SCHEMA = `
  CREATE TABLE chats (id TEXT PRIMARY KEY, record TEXT NOT NULL);
  CREATE TABLE chat_events (
    chat_id TEXT NOT NULL, position INTEGER NOT NULL, at INTEGER NOT NULL, event TEXT NOT NULL,
    PRIMARY KEY (chat_id, position)) WITHOUT ROWID;
  CREATE VIRTUAL TABLE chat_text USING fts5 (chat_id UNINDEXED, text, tokenize = 'unicode61 remove_diacritics 2');`;

/** What is stored of a chat beside its log, so that the list needs no log read. */
export type ChatRecord = Omit<ChatSummary, 'activity'> & {
  /** A turn or an undo is open, so the next holder of the project has to look at the log. */
  unsettled: boolean;
};

function searchableText(event: ChatEvent): string {
  if (event.type === 'user' || event.type === 'assistant') return event.text;
  return event.type === 'tool.finished' && event.card?.kind === 'completion' ? event.card.result : '';
}

export class ChatStore {
  readonly #db: DatabaseSync;

  constructor(db: DatabaseSync) {
    this.#db = db;
  }

  records(): ChatRecord[] {
    const rows = this.#db.prepare('SELECT record FROM chats').all();
    return rows.map(({ record }) => JSON.parse(String(record)) as ChatRecord);
  }

  save(record: ChatRecord): void {
    this.#db.prepare('INSERT OR REPLACE INTO chats VALUES (?, ?)').run(record.id, JSON.stringify(record));
  }

  entries(chatId: string): ChatEntry[] {
    const rows = this.#db.prepare('SELECT * FROM chat_events WHERE chat_id = ? ORDER BY position').all(chatId);
    return rows.map((row) => ({
      index: Number(row.position),
      at: Number(row.at),
      event: JSON.parse(String(row.event)) as ChatEvent,
    }));
  }

  append(record: ChatRecord, { index, at, event }: ChatEntry): void {
    transaction(this.#db, () => {
      this.#db.prepare('INSERT INTO chat_events VALUES (?, ?, ?, ?)').run(record.id, index, at, JSON.stringify(event));
      const text = searchableText(event);
      if (text !== '') this.#db.prepare('INSERT INTO chat_text VALUES (?, ?)').run(record.id, text);
      this.save(record);
    });
  }

  /** The chats with a word that starts with `word`. It is quoted, so nothing in it is query syntax. */
  matching(word: string): Set<string> {
    const query = `"${word.replaceAll('"', '""').replaceAll('\0', ' ')}"*`;
    const rows = this.#db.prepare('SELECT DISTINCT chat_id FROM chat_text WHERE chat_text MATCH ?').all(query);
    return new Set(rows.map((row) => String(row.chat_id)));
  }
}
