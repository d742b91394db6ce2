import { type ChatDraft, type ChatEntry, type ChatEvent, EMPTY_DRAFT } from '#shared/domain/chat.ts';
import { type ChatRecord, recordAfter } from './chat-record.ts';
import type { ChatStore } from './chat-store.ts';
import { openTurn, openUndoRequests } from './log-queries.ts';

/** A model gets a command's output from the log. The draft only has to fill a screen. */
const DRAFT_OUTPUT_LENGTH = 64 * 1024;

export type LogEvent =
  | { type: 'chat.appended'; entry: ChatEntry }
  | { type: 'chat.streamed'; part: keyof ChatDraft; text: string }
  | { type: 'chat.draftDropped' };

/** One chat's stored state: its append-only log, read on first use, and its record. */
export class ChatLog {
  readonly #store: ChatStore;
  readonly #emit: (event: LogEvent) => void;
  #record: ChatRecord;
  #loaded?: { entries: ChatEntry[]; events: ChatEvent[] };
  #draft = EMPTY_DRAFT;

  constructor(store: ChatStore, record: ChatRecord, emit: (event: LogEvent) => void) {
    this.#store = store;
    this.#record = record;
    this.#emit = emit;
  }

  get record(): ChatRecord {
    return this.#record;
  }

  get entries(): readonly ChatEntry[] {
    return this.#load().entries;
  }

  get events(): readonly ChatEvent[] {
    return this.#load().events;
  }

  get draft(): ChatDraft {
    return this.#draft;
  }

  /** At least `count` of the entries before the index `before`, from the start of a turn. It reads no others. */
  page(count: number, before = Number.MAX_SAFE_INTEGER): ChatEntry[] {
    const { id, unsettled } = this.#record;
    let from = this.#store.positionBefore(id, before, count);
    const [oldestCard] = unsettled && before === Number.MAX_SAFE_INTEGER ? openUndoRequests(this.events) : [];
    if (oldestCard) from = Math.min(from, this.events.indexOf(oldestCard));
    return this.#store.entries(id, this.#store.turnStart(id, from), before);
  }

  update(patch: Partial<ChatRecord>): void {
    const record = { ...this.#record, ...patch };
    this.#store.save(record);
    this.#record = record;
  }

  append(event: ChatEvent): void {
    const { entries, events } = this.#load();
    const entry = { index: entries.length, at: Date.now(), event };
    const all = [...events, event];
    const unsettled = openTurn(all) !== undefined || openUndoRequests(all).length > 0;
    const record = { ...recordAfter(this.#record, entry), unsettled };
    this.#store.append(record, entry);
    this.#record = record;
    entries.push(entry);
    events.push(event);
    this.#draft = EMPTY_DRAFT;
    this.#emit({ type: 'chat.appended', entry });
  }

  stream(part: keyof ChatDraft, text: string): void {
    const whole = this.#draft[part] + text;
    this.#draft = { ...this.#draft, [part]: part === 'output' ? whole.slice(-DRAFT_OUTPUT_LENGTH) : whole };
    this.#emit({ type: 'chat.streamed', part, text });
  }

  dropDraft(): void {
    this.#draft = EMPTY_DRAFT;
    this.#emit({ type: 'chat.draftDropped' });
  }

  #load(): { entries: ChatEntry[]; events: ChatEvent[] } {
    if (!this.#loaded) {
      const entries = this.#store.entries(this.#record.id);
      this.#loaded = { entries, events: entries.map(({ event }) => event) };
    }
    return this.#loaded;
  }
}
