import type { DatabaseSync } from 'node:sqlite';
import { type ChatEntry, type ChatEvent, NO_USAGE } from '#shared/domain/chat.ts';
import { transaction } from '../platform/database.ts';
import { isRecord, parseJson } from '../platform/json.ts';
import { type ChatRecord, recordAfter } from './chat-record.ts';

export const CHAT_SCHEMA = `
  CREATE TABLE chats (id TEXT PRIMARY KEY, record TEXT NOT NULL);
  CREATE TABLE chat_events (
    chat_id TEXT NOT NULL, position INTEGER NOT NULL, at INTEGER NOT NULL, event TEXT NOT NULL,
    PRIMARY KEY (chat_id, position)) WITHOUT ROWID;
  CREATE VIRTUAL TABLE chat_text USING fts5 (chat_id UNINDEXED, text, tokenize = 'unicode61 remove_diacritics 2');`;

/** Steps from one chat id to the next, since DISTINCT would read every event. */
const CHATS_WITH_RECORDS = `
  WITH RECURSIVE logged (id) AS (
    SELECT min(chat_id) FROM chat_events
    UNION ALL SELECT (SELECT min(chat_id) FROM chat_events WHERE chat_id > id) FROM logged WHERE id IS NOT NULL)
  SELECT id, record FROM chats
  UNION ALL SELECT id, NULL FROM logged WHERE id IS NOT NULL AND id NOT IN (SELECT id FROM chats)`;

/** What cannot be read stays stored, and the rest of its chat still opens. */
function parseEvent(json: unknown): ChatEvent {
  return parseRow<ChatEvent>(json, 'type') ?? { type: 'note', failure: { code: 'entryUnreadable' } };
}

function parseRow<Value>(json: unknown, key: keyof Value & string): Value | undefined {
  const value = parseJson(String(json));
  return isRecord(value) && key in value ? (value as Value) : undefined;
}

function searchableText(event: ChatEvent): string {
  if (event.type === 'user' || event.type === 'assistant') return event.text;
  if (event.type === 'plan.written') return event.text;
  return event.type === 'tool.finished' && event.card?.kind === 'completion' ? event.card.result : '';
}

export class ChatStore {
  readonly #db: DatabaseSync;

  constructor(db: DatabaseSync) {
    this.#db = db;
  }

  /** A chat whose record is lost or damaged gets one made from its log. */
  records(): ChatRecord[] {
    const rows = this.#db.prepare(CHATS_WITH_RECORDS).all();
    return rows.map(({ id, record }) => parseRow<ChatRecord>(record, 'id') ?? this.#rebuild(String(id)));
  }

  save(record: ChatRecord): void {
    this.#db.prepare('INSERT OR REPLACE INTO chats VALUES (?, ?)').run(record.id, JSON.stringify(record));
  }

  entries(chatId: string, from = 0, before = Number.MAX_SAFE_INTEGER): ChatEntry[] {
    const rows = this.#db
      .prepare('SELECT * FROM chat_events WHERE chat_id = ? AND position >= ? AND position < ? ORDER BY position')
      .all(chatId, from, before);
    return rows.map((row) => ({ index: Number(row.position), at: Number(row.at), event: parseEvent(row.event) }));
  }

  positionBefore(chatId: string, before: number, count: number): number {
    const row = this.#db
      .prepare(
        'SELECT position FROM chat_events WHERE chat_id = ? AND position < ? ORDER BY position DESC LIMIT 1 OFFSET ?',
      )
      .get(chatId, before, count - 1);
    return Number(row?.position ?? 0);
  }

  /** The position of the message that opens the turn at `position`, or past `reach` entries of the nearest reply. */
  turnStart(chatId: string, position: number, reach = Number.POSITIVE_INFINITY): number {
    const rows = this.#db
      .prepare('SELECT position, event FROM chat_events WHERE chat_id = ? AND position <= ? ORDER BY position DESC')
      .iterate(chatId, position);
    let reply: number | undefined;
    for (const row of rows) {
      const [{ type }, at] = [parseEvent(row.event), Number(row.position)];
      if (type === 'user') return at;
      if (type === 'assistant') reply ??= at;
      if (reply !== undefined && position - at > reach) return reply;
    }
    return 0;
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

  /** The mode is not in the log, so it is the one that asks most. */
  #rebuild(id: string): ChatRecord {
    const blank: ChatRecord = {
      id,
      title: '',
      origin: 'user',
      mode: 'manual',
      updatedAt: 0,
      usage: NO_USAGE,
      queue: [],
      unsettled: true,
    };
    return this.entries(id).reduce(recordAfter, blank);
  }
}
