import { randomUUID } from 'node:crypto';
import { type FailureCode, FailureError } from '#shared/domain/failure.ts';
import { summariseChanges } from '../workspace/diffs.ts';
import { type UndoOptions, undoChanges } from '../workspace/undo.ts';
import type { ChatLog } from './chat-log.ts';
import { openUndoRequests } from './log-queries.ts';
import type { ChatServices } from './services.ts';
import { answersDue } from './undo-cards.ts';

/** Undoing as a chat shows it. The caller holds the write lease. */

const LISTED_PATHS = 20;

export function listPaths(paths: readonly string[]): string {
  const more = paths.length - LISTED_PATHS;
  return paths.slice(0, LISTED_PATHS).join(', ') + (more > 0 ? ` (+${more})` : '');
}

export function notePaths(log: ChatLog, code: FailureCode, paths: readonly string[]): void {
  if (paths.length > 0) log.append({ type: 'note', failure: { code, params: { paths: listPaths(paths) } } });
}

async function undoAndLog(log: ChatLog, services: ChatServices, undone: string[], options: UndoOptions): Promise<void> {
  const { changeSet, lost, failed, deferred, ...result } = await undoChanges(services.workspace, undone, options);
  const changes = await summariseChanges(services.workspace, changeSet);
  const toldApart = new Set([...lost, ...(failed?.paths ?? [])]);
  const conflicts = result.conflicts.filter((path) => !toldApart.has(path));
  notePaths(log, 'undoOutOfReach', lost);
  if (failed)
    log.append({
      type: 'note',
      failure: { code: 'undoFailed', params: { ...failed, paths: listPaths(failed.paths) } },
    });
  if (changes.files.length > 0 || conflicts.length > 0) log.append({ type: 'undo.done', undone, changes, conflicts });
  if (deferred.length > 0) log.append({ type: 'undo.requested', requestId: randomUUID(), undone, paths: deferred });
}

/** Files that may hold the user's saves wait behind a card. With nobody to ask, they go back too. */
export function undoInChat(log: ChatLog, services: ChatServices, changeSets: string[]): Promise<void> {
  if (services.attended) return undoAndLog(log, services, changeSets, { unsure: 'defer' });
  const files = [...services.workspace.ledger.byPath(changeSets)];
  const undated = files.flatMap(([path, entries]) => (entries.some((entry) => entry.undated) ? path : []));
  notePaths(log, 'changedAfterCrash', undated);
  return undoAndLog(log, services, changeSets, { unsure: 'undo', except: (entry) => entry.undated === true });
}

export async function answerUndo(
  log: ChatLog,
  services: ChatServices,
  requestId: string,
  undo: boolean,
): Promise<void> {
  const request = openUndoRequests(log.events).find((card) => card.requestId === requestId);
  if (!request) throw new FailureError('cardClosed');
  const answer = { type: 'undo.answered' as const, requestId, undo };
  const events = [...log.events.filter(({ type }) => type === 'user' || type.startsWith('undo.')), answer];
  const files = request.paths.map((path) => ({ path, due: answersDue(events, path).toReversed() }));

  // The files first: after a crash in between, the card is still there, and undoing twice does no harm.
  for (const group of Map.groupBy(files, ({ due }) => due.map(({ card }) => card.requestId).join()).values()) {
    const due = group[0]?.due ?? [];
    if (due.length === 0) continue;
    const agreed = new Set(due.flatMap((answered) => (answered.undo ? answered.card.undone : [])));
    await undoAndLog(log, services, [...new Set(due.flatMap(({ card }) => card.undone))], {
      unsure: 'undo',
      except: ({ changeSet = '' }) => !agreed.has(changeSet),
      only: group.map(({ path }) => path),
    });
  }
  log.append(answer);
}
