import { addUsage, type ChatEntry, type ChatSummary } from '#shared/domain/chat.ts';

const TITLE_LENGTH = 60;

/** What is stored of a chat beside its log, so that the list needs no log read. */
export type ChatRecord = Omit<ChatSummary, 'activity'> & {
  /** A turn or an undo is open, so the next holder of the project has to look at the log. */
  unsettled: boolean;
};

function titleOf(text: string): string {
  const characters = Array.from(
    text
      .slice(0, 4 * TITLE_LENGTH)
      .trim()
      .split('\n', 1)[0] ?? '',
  );
  const cut = characters.length > TITLE_LENGTH;
  return characters.slice(0, TITLE_LENGTH).join('').trim() + (cut ? '…' : '');
}

/** The record with one more entry in its log. */
export function recordAfter(before: ChatRecord, { index, at, event }: ChatEntry): ChatRecord {
  const record = { ...before, updatedAt: at };
  const { steps = [], documents = {} } = before.plan ?? {};
  if ('usage' in event && event.usage) record.usage = addUsage(record.usage, event.usage);
  if ('context' in event && event.context) record.context = event.context;
  if (event.type === 'user') record.title ||= titleOf(event.text);
  if (event.type === 'steps.updated') record.plan = { steps: event.steps, documents };
  if (event.type === 'plan.written') record.plan = { steps, documents: { ...documents, [event.document]: index } };
  if (event.type === 'task.ended') record.outcome = event.report.outcome;
  return record;
}
