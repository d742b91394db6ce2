import type { TaskReport } from '#shared/domain/autofix.ts';
import type { ChangeSet } from '#shared/domain/changes.ts';
import type { AutofixServices } from './services.ts';
import type { StoredTask } from './task-store.ts';

/** Whether some of these changes may be the user's saves, and someone is there to ask. */
export function undoWouldAsk({ workspace, attended }: AutofixServices, { id, files }: ChangeSet): boolean {
  const entries = workspace.ledger.byPath([id]);
  return attended && files.some(({ path }) => entries.get(path)?.some(({ unsure }) => unsure));
}

/** Puts the files back to the task's best attempt, and says so. A task that a crash cut short ends the same way. */
export async function closeTask({ chats, tasks }: AutofixServices, task: StoredTask): Promise<TaskReport> {
  const { report } = task;
  if (report.chatId !== undefined) {
    const chat = chats.get(report.chatId);
    if (task.provisional.length > 0) await chat.rollBack(task.provisional);
    chat.log.append({ type: 'task.ended', report });
  }
  tasks.save(
    { ...task, provisional: [] },
    report.outcome === 'fixed' || report.outcome === 'flaky' ? 'closed' : 'failed',
  );
  return report;
}
