import { randomUUID } from 'node:crypto';
import type { Writer } from '../workspace/ledger.ts';
import type { Observation } from '../workspace/observations.ts';
import { undoInChat } from './chat-undo.ts';
import { writeBanOf } from './equipment.ts';
import type { ChatScope, ChatServices } from './services.ts';

const LISTED_PATHS = 20;

export interface WriteWatch {
  readonly ban: string | undefined;
  claim: Observation['claim'];
  /** Resolves to what the model has to be told, if it wrote under a ban. */
  end(): Promise<string | undefined>;
}

/** Follows what a command, an MCP server or an external agent writes by itself, and takes it back under a ban. */
export async function watchWrites(chat: ChatScope, services: ChatServices, turn: Writer): Promise<WriteWatch> {
  const { workspace } = services;
  const ban = writeBanOf(chat, services);
  // Kept apart, so that the turn's rightful changes stay.
  const writer = ban === undefined ? turn : { ...turn, changeSet: randomUUID() };
  const observation = await workspace.startObserving(writer);
  return {
    ban,
    claim: (path) => observation.claim(path),
    async end() {
      await observation.end();
      const paths = ban === undefined ? [] : [...workspace.ledger.byPath([writer.changeSet]).keys()];
      if (paths.length === 0) return undefined;
      chat.log.append({ type: 'writes.forbidden', paths });
      await undoInChat(chat.log, services, [writer.changeSet]);
      return `This changed files, and those changes are being undone: ${paths.slice(0, LISTED_PATHS).join(', ')}. ${ban}`;
    },
  };
}
