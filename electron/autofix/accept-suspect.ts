import { FailureError } from '#shared/domain/failure.ts';
import { eventsOf, openUndoRequests } from '../chat/log-queries.ts';
import type { AutofixServices } from './services.ts';
import type { StoredTask } from './task-store.ts';

export function taskOfSuspect({ tasks }: AutofixServices, changeSet: string): StoredTask {
  const task = tasks.unresolved().find(({ report }) => report.attempts.some(({ changes }) => changes.id === changeSet));
  if (!task || tasks.suspects()?.[changeSet] !== 'open') throw new FailureError('suspectGone');
  return task;
}

/** Takes back the undo of a suspect attempt whose task has ended. */
export async function acceptSuspect(services: AutofixServices, changeSet: string): Promise<void> {
  const { chats, tasks } = services;
  const task = taskOfSuspect(services, changeSet);
  const chat = chats.get(task.report.chatId ?? '');
  for (const { requestId, undone } of openUndoRequests(chat.log.events)) {
    if (undone.includes(changeSet)) await chat.answerUndo(requestId, false);
  }
  const undos = eventsOf(chat.log.events, 'undo.done').filter(({ undone }) => undone.includes(changeSet));
  for (const { changes } of undos.toReversed()) await chat.undo(changes.id);
  tasks.markAccepted(changeSet);
  // What the change leaves unfixed is a new task.
  tasks.save(task, 'closed');
}
