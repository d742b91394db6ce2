import { randomUUID } from 'node:crypto';
import type { Writer } from '../workspace/ledger.ts';
import type { Observation } from '../workspace/observations.ts';
import type { ChatLog } from './chat-log.ts';
import { listPaths, notePaths, undoInChat } from './chat-undo.ts';
import { writeBanOf } from './equipment.ts';
import type { ChatScope, ChatServices } from './services.ts';

export interface WriteWatch {
  readonly ban: string | undefined;
  claim: Observation['claim'];
  /** Resolves to what the model has to be told, if it wrote under a ban. */
  end(): Promise<string | undefined>;
}

/** Reports what was written under a ban, and undoes it or asks. Resolves to the paths. */
export async function takeBackForbidden(log: ChatLog, services: ChatServices, changeSet: string): Promise<string[]> {
  const { ledger } = services.workspace;
  const paths = [...ledger.byPath([changeSet]).keys()];
  const isAsked = log.events.some((event) => event.type === 'undo.requested' && event.undone.includes(changeSet));
  if (paths.length > 0 && !isAsked) {
    log.append({ type: 'writes.forbidden', paths });
    await undoInChat(log, services, [changeSet]);
  }
  ledger.openWork.settleForbidden(changeSet);
  return paths;
}

/** Follows what a command, an MCP server or an external agent writes by itself, and takes it back under a ban. */
export async function watchWrites(chat: ChatScope, services: ChatServices, turn: Writer): Promise<WriteWatch> {
  const { workspace } = services;
  const ban = writeBanOf(chat, services);
  if (ban === undefined) {
    const observation = await workspace.startObserving(turn);
    return { ban, claim: (path) => observation.claim(path), end: () => observation.end().then(() => undefined) };
  }

  // Kept apart, so that the turn's rightful changes stay.
  const changeSet = randomUUID();
  workspace.ledger.openWork.forbid(changeSet, chat.id);
  const observation = await workspace.startObserving({ ...turn, changeSet }, 'everything');
  return {
    ban,
    claim: (path) => observation.claim(path),
    async end() {
      await observation.end();
      const outOfReach = [...observation.outOfReach];
      notePaths(chat.log, 'undoOutOfReach', outOfReach);
      const paths = await takeBackForbidden(chat.log, services, changeSet);
      const news = [
        paths.length > 0 && `This changed files, and those changes are being undone: ${listPaths(paths)}.`,
        outOfReach.length > 0 && `These changed, and cannot be put back: ${listPaths(outOfReach)}.`,
      ].filter(Boolean);
      return news.length > 0 ? [...news, ban].join(' ') : undefined;
    },
  };
}
