import { randomUUID } from 'node:crypto';
import { type ChatSummary, NO_USAGE } from '#shared/domain/chat.ts';
import { FailureError } from '#shared/domain/failure.ts';
import { Emitter } from '../platform/emitter.ts';
import { Chat, type ChatOptions } from './chat.ts';
import type { LogEvent } from './chat-log.ts';
import type { ChatRecord } from './chat-record.ts';
import type { ChatStore } from './chat-store.ts';
import type { ChatServices } from './services.ts';

/** How many logs stay in memory, beside those of chats that are at work. */
const LOADED_LOGS = 32;

export interface Terms {
  covers: (chat: Chat) => boolean;
  services: Partial<ChatServices>;
}

/** All the chats of one project. */
export class Chats {
  readonly changed = new Emitter<Chat>();
  readonly logged = new Emitter<{ chat: Chat; event: LogEvent }>();
  readonly #store: ChatStore;
  readonly #services: ChatServices;
  readonly #terms = new Set<Terms>();
  readonly #chats = new Map<string, Chat>();
  /** Those whose logs are in memory, in the order of reading. */
  readonly #loaded = new Set<Chat>();

  constructor(store: ChatStore, services: ChatServices) {
    this.#store = store;
    this.#services = services;
    for (const record of store.records()) this.#add(record);
  }

  get all(): Chat[] {
    return [...this.#chats.values()];
  }

  get summaries(): ChatSummary[] {
    return this.all.map(({ summary }) => summary).sort((a, b) => b.updatedAt - a.updatedAt);
  }

  get(id: string): Chat {
    const chat = this.#chats.get(id);
    if (!chat) throw new FailureError('notFound', { name: id });
    return chat;
  }

  create(options: Partial<Pick<ChatSummary, 'origin' | 'mode' | 'parentId'>> & ChatOptions): Chat {
    const { title = '', origin = 'user', mode = 'auto' } = options;
    const fresh = { id: randomUUID(), updatedAt: Date.now(), usage: NO_USAGE, queue: [], unsettled: false };
    const record = { ...options, ...fresh, title, origin, mode };
    this.#store.save(record);
    const chat = this.#add(record);
    this.changed.emit(chat);
    return chat;
  }

  /** Settles what the last holder left open. A parent takes its subtask with it, so it goes first. */
  async recover(): Promise<void> {
    const depth = ({ parent }: Chat): number => (parent ? depth(parent) + 1 : 0);
    for (const chat of this.all.sort((a, b) => depth(a) - depth(b))) await chat.recover();
  }

  /** Until the returned function is called, the chats that it covers, and their subtasks, get other services. */
  impose(terms: Terms): () => void {
    this.#terms.add(terms);
    return () => {
      this.#terms.delete(terms);
      for (const chat of this.all) chat.sendQueued();
    };
  }

  search(query: string): string[] {
    let found = this.summaries;
    for (const word of query.toLowerCase().split(/\s+/).filter(Boolean)) {
      const inText = this.#store.matching(word);
      found = found.filter(({ id, title }) => inText.has(id) || title.toLowerCase().includes(word));
    }
    return found.map(({ id }) => id);
  }

  async dispose(): Promise<void> {
    await Promise.all(this.all.map((chat) => chat.dispose()));
  }

  #servicesOf(chat: Chat): ChatServices {
    const terms = [...this.#terms].find(({ covers }) => covers(chat));
    if (terms) return { ...this.#services, ...terms.services };
    return chat.parent ? this.#servicesOf(chat.parent) : this.#services;
  }

  #add(record: ChatRecord): Chat {
    const chat = new Chat(this.#store, record, {
      find: (id) => this.#chats.get(id ?? ''),
      childrenOf: ({ id }) => this.all.filter(({ log }) => log.record.parentId === id),
      servicesOf: (asking) => this.#servicesOf(asking),
    });
    this.#chats.set(chat.id, chat);
    chat.changed.on(() => this.changed.emit(chat));
    chat.logged.on((event) => this.logged.emit({ chat, event }));
    chat.log.loading.on(() => this.#makeRoomFor(chat));
    return chat;
  }

  #makeRoomFor(chat: Chat): void {
    const resting = [...this.#loaded].filter(
      ({ log, working, supervisor }) => !log.record.unsettled && !working && !supervisor,
    );
    for (const old of resting.slice(0, 1 - LOADED_LOGS)) {
      old.log.unload();
      this.#loaded.delete(old);
    }
    this.#loaded.add(chat);
  }
}
