import type { ChatEvent } from '#shared/domain/chat.ts';
import type { PlanDocument } from '#shared/domain/plan.ts';
import { type EventOf, eventsOf } from './log-queries.ts';
import type { ChatScope } from './services.ts';

/** A subtask in Plan asks as in Manual under a parent in Manual, and still may not write. */
export function isPlanning({ mode, parent, supervisor, log }: ChatScope): boolean {
  return mode === 'plan' || (parent !== undefined && !supervisor && log.record.mode === 'plan');
}

/** As it was last written, by the agent or by the user. */
export function latestDocument(events: readonly ChatEvent[], name: PlanDocument): EventOf<'plan.written'> | undefined {
  return eventsOf(events, 'plan.written').findLast(({ document }) => document === name);
}
