import { randomUUID } from 'node:crypto';
import { FailureError } from '#shared/domain/failure.ts';
import { summariseChanges } from '../workspace/diffs.ts';
import { type UndoOptions, undoChanges } from '../workspace/undo.ts';
import type { ChatLog } from './chat-log.ts';
import { openUndoRequests } from './log-queries.ts';
import type { ChatServices } from './services.ts';

/** Undoing as a chat shows it. The caller holds the write lease. */

async function undoAndLog(log: ChatLog, services: ChatServices, undone: string[], options: UndoOptions): Promise<void> {
  const { changeSet, conflicts, deferred } = await undoChanges(services.workspace, undone, options);
  const changes = await summariseChanges(services.workspace, changeSet);
  if (changes.files.length > 0 || conflicts.length > 0) log.append({ type: 'undo.done', undone, changes, conflicts });
  if (deferred.length > 0) log.append({ type: 'undo.requested', requestId: randomUUID(), undone, paths: deferred });
}

/** Files that may hold the user's saves wait behind a card. With nobody to ask, they go back too. */
export function undoInChat(log: ChatLog, services: ChatServices, changeSets: string[]): Promise<void> {
  return undoAndLog(log, services, changeSets, { unsure: services.attended ? 'defer' : 'undo' });
}

export async function answerUndo(
  log: ChatLog,
  services: ChatServices,
  requestId: string,
  undo: boolean,
): Promise<void> {
  const request = openUndoRequests(log.events).find((open) => open.requestId === requestId);
  if (!request) throw new FailureError('cardClosed');
  // The files first: after a crash in between, the card is still there, and undoing twice does no harm.
  await undoAndLog(log, services, request.undone, { unsure: undo ? 'undo' : 'keep', only: request.paths });
  log.append({ type: 'undo.answered', requestId, undo });
}
