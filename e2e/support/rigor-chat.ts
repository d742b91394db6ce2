import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';
import type { Mode } from '#shared/domain/approval.ts';
import type { TurnEnding } from '#shared/domain/chat.ts';
import type { JournalEntry, RigorLevel } from '#shared/domain/rigor.ts';
import { type Critic, isCritic, type Move, twoRoles } from './rigor.ts';
import { TestApp, type TestAppOptions } from './test-app.ts';

export interface RigorChat {
  app: TestApp;
  chatId: string;
  moves: Move[];
  critics: Critic[];
  /** Sends a message, or with none retries. */
  send(text?: string): Promise<void>;
  ending(nth?: number): Promise<TurnEnding>;
  /** Waits for the `nth` card, and gives its call's id. */
  card(nth?: number): Promise<string>;
  results(): Promise<string[]>;
  journal(): Promise<JournalEntry[]>;
  criticRequests(): TestApp['model']['requests'];
  /** The chats' folders of downloads. */
  installed(): string[];
}

export async function rigorChat(
  rigor: RigorLevel,
  options: Partial<TestAppOptions> & { mode?: Mode; moves?: Move[]; critics?: Critic[] },
): Promise<RigorChat> {
  const { moves = [], critics = [], mode = 'full', files = { 'a.txt': 'teh cat\n' } } = options;
  const app = await TestApp.open({ ...options, files, script: twoRoles(moves, critics) });
  const { chatId } = await app.call('chat.create', { mode, rigor });
  const folder = path.join(app.root, '..', 'data', 'projects', app.view.id, 'installed');
  const nthOf = async <Event>(load: () => Promise<Event[]>, nth: number): Promise<Event> => {
    await expect.poll(async () => (await load()).length).toBeGreaterThanOrEqual(nth);
    return (await load())[nth - 1] as Event;
  };
  return {
    app,
    chatId,
    moves,
    critics,
    send: (text) => (text ? app.call('chat.send', { chatId, text }) : app.call('chat.retry', { chatId })),
    ending: async (nth = 1) => (await nthOf(() => app.logged('turn.ended', chatId), nth)).ending,
    card: async (nth = 1) => (await nthOf(() => app.logged('card.opened', chatId), nth)).callId,
    results: async () => (await app.logged('tool.finished', chatId)).map(({ output }) => output),
    journal: async () => (await app.logged('rigor.recorded', chatId)).map(({ entry }) => entry),
    criticRequests: () => app.model.requests.filter(isCritic),
    installed: () => (existsSync(folder) ? readdirSync(folder).map((name) => path.join(folder, name)) : []),
  };
}
