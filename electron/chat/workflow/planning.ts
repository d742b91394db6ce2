import { PLAN_DOCUMENTS } from '#shared/domain/plan.ts';
import { isPlanning, latestDocument } from '../plan-log.ts';
import type { ChatExtension, ChatScope } from '../services.ts';
import { quoteDocument, writePlan } from './write-plan.ts';

const BAN =
  'Plan mode does not allow changing files. Describe the change in the plan: it can be made once the user starts execution.';
const PLANNING =
  'You are in Plan mode: no file may change, and what a command writes is undone. Study the project first.';
const FLOW =
  'Then clarify the task with ask_followup_question, one question at a time. Next, propose your solution in a few lines and ask whether it is right. Only after a yes, call write_plan.';
const DIRECT = 'Ask only what you cannot decide, all in one call. Then call write_plan.';
const SUBTASK = 'Then report what you found with attempt_completion.';

export interface PlanningOptions {
  flow(): boolean;
}

/** In the instructions, so that the model has them as last edited, whatever a compaction drops. */
function documentsOf({ log }: ChatScope): string[] {
  const quoted = PLAN_DOCUMENTS.flatMap((name) => {
    const written = log.record.plan?.documents[name] === undefined ? undefined : latestDocument(log.events, name);
    return written ? quoteDocument(name, written.text) : [];
  });
  const lead =
    "This chat's documents, which the user may have edited. They outrank earlier versions, and are not files in the project.";
  return quoted.length > 0 ? [lead, ...quoted] : [];
}

export function planning(options: PlanningOptions): ChatExtension {
  const method = ({ parent, attended }: ChatScope): string => {
    if (parent) return SUBTASK;
    return attended && options.flow() ? FLOW : DIRECT;
  };
  return {
    // It stays callable outside Plan, since its card is answered by leaving Plan.
    tools: (chat) => (chat.supervisor || chat.parent ? [] : [{ ...writePlan(chat), unlisted: chat.mode !== 'plan' }]),
    instructions: (chat) =>
      [...(isPlanning(chat) ? [`${PLANNING} ${method(chat)}`] : []), ...documentsOf(chat)].join('\n'),
    writeBan: (chat) => (isPlanning(chat) ? BAN : undefined),
  };
}
