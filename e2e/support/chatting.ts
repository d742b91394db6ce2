import { expect } from 'vitest';
import type { Mode } from '#shared/domain/approval.ts';
import type { ChatEvent, ChatSummary } from '#shared/domain/chat.ts';
import type { Script } from '../model/scripted-model.ts';
import type { Files } from './folders.ts';
import { TestApp } from './test-app.ts';

type EventOf<Type extends ChatEvent['type']> = Extract<ChatEvent, { type: Type }>;

export interface Chatting {
  app: TestApp;
  chatId: string;
  /** These three are about the first chat, unless they are given another. */
  logged: <Type extends ChatEvent['type']>(type: Type, id?: string) => Promise<EventOf<Type>[]>;
  waitFor: <Type extends ChatEvent['type']>(type: Type, nth?: number, id?: string) => Promise<EventOf<Type>>;
  summary: (id?: string) => ChatSummary | undefined;
}

/** A chat on the scripted model, with its first message sent. */
export async function chatting(
  script: Script,
  { mode = 'auto', files, text = 'Go', images }: { mode?: Mode; files?: Files; text?: string; images?: string[] } = {},
): Promise<Chatting> {
  const app = await TestApp.open({ files: { 'a.txt': 'one\n', ...files }, script });
  const { chatId } = await app.call('chat.create', { mode });
  await app.call('chat.send', { chatId, text, images });
  return {
    app,
    chatId,
    logged: (type, id = chatId) => app.logged(type, id),
    async waitFor(type, nth = 1, id = chatId) {
      await expect.poll(async () => (await app.logged(type, id)).length).toBeGreaterThanOrEqual(nth);
      return (await app.logged(type, id))[nth - 1] as EventOf<typeof type>;
    },
    summary: (id = chatId) => app.view.chats.find((chat) => chat.id === id),
  };
}
