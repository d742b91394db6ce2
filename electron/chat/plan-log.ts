import type { ChatEvent } from '#shared/domain/chat.ts';
import type { PlanDocument } from '#shared/domain/plan.ts';
import { type EventOf, eventsOf } from './log-queries.ts';

/** As it was last written, by the agent or by the user. */
export function latestDocument(events: readonly ChatEvent[], name: PlanDocument): EventOf<'plan.written'> | undefined {
  return eventsOf(events, 'plan.written').findLast(({ document }) => document === name);
}
