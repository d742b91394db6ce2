import { randomUUID } from 'node:crypto';
import { type ChatSummary, NO_USAGE } from '#shared/domain/chat.ts';
import { FailureError } from '#shared/domain/failure.ts';
import { Emitter } from '../platform/emitter.ts';
import { Chat } from './chat.ts';
import type { LogEvent } from './chat-log.ts';
import type { ChatRecord, ChatStore } from './chat-store.ts';
import type { ChatServices } from './services.ts';

/** All the chats of one project. */
export class Chats {
  readonly changed = new Emitter<Chat>();
  readonly logged = new Emitter<{ chat: Chat; event: LogEvent }>();
  readonly #store: ChatStore;
  readonly #services: ChatServices;
  readonly #chats = new Map<string, Chat>();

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

  create({
    title = '',
    origin = 'user',
    mode = 'auto',
  }: Partial<Pick<ChatSummary, 'title' | 'origin' | 'mode'>>): Chat {
    const id = randomUUID();
    const record = { id, title, origin, mode, updatedAt: Date.now(), usage: NO_USAGE, queue: [], unsettled: false };
    this.#store.save(record);
    const chat = this.#add(record);
    this.changed.emit(chat);
    return chat;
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

  #add(record: ChatRecord): Chat {
    const chat = new Chat(this.#store, record, this.#services);
    this.#chats.set(chat.id, chat);
    chat.changed.on(() => this.changed.emit(chat));
    chat.logged.on((event) => this.logged.emit({ chat, event }));
    return chat;
  }
}
