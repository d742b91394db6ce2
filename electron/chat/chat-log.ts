import { type ChatDraft, type ChatEntry, type ChatEvent, EMPTY_DRAFT, keepsDraft } from '#shared/domain/chat.ts';
import { Emitter } from '../platform/emitter.ts';
import { type ChatRecord, recordAfter } from './chat-record.ts';
import type { ChatStore } from './chat-store.ts';
import { openUndoRequests } from './log-queries.ts';
import { maskEvent } from './mask-keys.ts';

/** A model gets a command's output from the log. The draft only has to fill a screen. */
const DRAFT_OUTPUT_LENGTH = 64 * 1024;
/** A page goes back this many entries for the start of its turn. */
const PAGE_REACH = 200;

export type LogEvent =
  | { type: 'chat.appended'; entry: ChatEntry }
  | { type: 'chat.streamed'; part: keyof ChatDraft; text: string }
  | { type: 'chat.draftDropped' };

interface Loaded {
  entries: ChatEntry[];
  events: ChatEvent[];
  /** The open turn and the open undo cards, kept up as entries come, so that an append reads no others. */
  open: ReadonlySet<string>;
}

function openAfter(before: ReadonlySet<string>, event: ChatEvent): ReadonlySet<string> {
  const isUndo = event.type === 'undo.requested' || event.type === 'undo.answered';
  if (!isUndo && event.type !== 'user' && event.type !== 'turn.ended') return before;
  const name = new Set([isUndo ? event.requestId : 'turn']);
  return event.type === 'user' || event.type === 'undo.requested' ? before.union(name) : before.difference(name);
}

/** One chat's stored state: its append-only log, read on first use, and its record. */
export class ChatLog {
  /** Its entries are about to be read into memory. */
  readonly loading = new Emitter();
  readonly #store: ChatStore;
  readonly #emit: (event: LogEvent) => void;
  readonly #mask: (text: string) => string;
  #record: ChatRecord;
  #loaded?: Loaded;
  #draft = EMPTY_DRAFT;

  constructor(
    store: ChatStore,
    record: ChatRecord,
    emit: (event: LogEvent) => void,
    mask = (text: string): string => text,
  ) {
    this.#mask = mask;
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

  /**
   * At least `count` of the entries before the index `before`. They start with a turn or, within a huge one that has
   * ended, with a reply.
   */
  page(count: number, before = Number.MAX_SAFE_INTEGER): ChatEntry[] {
    const { id, unsettled } = this.#record;
    let from = this.#store.positionBefore(id, before, count);
    const showsOpen = unsettled && before === Number.MAX_SAFE_INTEGER;
    const [oldestCard] = showsOpen ? openUndoRequests(this.events) : [];
    if (oldestCard) from = Math.min(from, this.events.indexOf(oldestCard));
    return this.#store.entries(id, this.#store.turnStart(id, from, showsOpen ? undefined : PAGE_REACH), before);
  }

  update(patch: Partial<ChatRecord>): void {
    const record = { ...this.#record, ...patch };
    this.#store.save(record);
    this.#record = record;
  }

  append(given: ChatEvent): void {
    const loaded = this.#load();
    const event = maskEvent(given, this.#mask);
    const entry = { index: loaded.entries.length, at: Date.now(), event };
    const open = openAfter(loaded.open, event);
    const record = { ...recordAfter(this.#record, entry), unsettled: open.size > 0 };
    this.#store.append(record, entry);
    this.#record = record;
    loaded.entries.push(entry);
    loaded.events.push(event);
    loaded.open = open;
    if (!keepsDraft(event)) this.#draft = EMPTY_DRAFT;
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

  /** Frees the memory of its entries. They are read again when next needed. */
  unload(): void {
    this.#loaded = undefined;
  }

  #load(): Loaded {
    if (!this.#loaded) {
      this.loading.emit();
      const entries = this.#store.entries(this.#record.id);
      const events = entries.map(({ event }) => event);
      this.#loaded = { entries, events, open: events.reduce(openAfter, new Set<string>()) };
    }
    return this.#loaded;
  }
}
