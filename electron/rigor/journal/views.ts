import type { ChatEntry, ChatEvent } from '#shared/domain/chat.ts';
import { type RigorLevel, type RigorStatus, type TaskView, type TimelineEntry } from '#shared/domain/rigor.ts';
import { eventsOf, openTurn } from '../../chat/log-queries.ts';
import { nextStep, STAGE_OF_STEP } from './next-step.ts';
import { currentTask, reviewsSpent, rulesOf, type Task, tasksOf, usersWords } from './task.ts';

const TITLE_LENGTH = 200;
const USER_ACTS = new Set<ChatEvent['type']>(['user', 'approval.answered', 'card.answered']);

/** Each entry is charged with what was spent since the one before. Time spent waiting for the user is left out. */
function timelineOf(entries: readonly ChatEntry[]): TimelineEntry[] {
  const timeline: TimelineEntry[] = [];
  let tokens = 0;
  let durationMs = 0;
  let previous: ChatEntry | undefined;
  let inTurn = false;
  for (const logged of entries) {
    const { index, at, event } = logged;
    const bySubtask = event.type === 'card.answered' && event.answer.kind === 'subtaskEnded';
    if (previous && inTurn && (bySubtask || !USER_ACTS.has(event.type))) durationMs += Math.max(0, at - previous.at);
    previous = logged;
    if (event.type === 'user' || event.type === 'turn.ended') inTurn = event.type === 'user';
    if ('usage' in event && event.usage) tokens += event.usage.inputTokens + event.usage.outputTokens;
    if (event.type !== 'rigor.recorded' || event.entry.kind === 'kept') continue;
    timeline.push({ index, entry: event.entry, tokens, durationMs });
    tokens = 0;
    durationMs = 0;
  }
  return timeline;
}

export function titleOf(task: Task): string {
  const [first = ''] = usersWords(task.events);
  return first.trim().slice(0, TITLE_LENGTH).split('\n', 1)[0]?.toWellFormed() ?? '';
}

export function viewTasks(entries: readonly ChatEntry[]): TaskView[] {
  const events = entries.map(({ event }) => event);
  return tasksOf(events).map((task) => {
    const timeline = timelineOf(entries.slice(task.from, task.from + task.events.length));
    const lastRule = timeline.findLast(({ entry }) => entry.kind === 'rule')?.index ?? 0;
    const keptAt = eventsOf(events.slice(lastRule), 'rigor.recorded')
      .flatMap(({ entry }) => (entry.kind === 'kept' && entry.task === task.from ? entry.path : []))
      .at(-1);
    return { id: task.from, title: titleOf(task), timeline, rules: rulesOf(task), keptAt };
  });
}

export function statusOf(events: readonly ChatEvent[], level: RigorLevel): RigorStatus | null {
  const working = openTurn(events) !== undefined;
  const task = working ? currentTask(events) : tasksOf(events).at(-1);
  if (!task) return null;
  const last = task.journal.at(-1);
  const outcome = !working && last?.kind === 'ended' ? last.outcome : undefined;
  return {
    stage: outcome === 'completed' ? 'cleanup' : STAGE_OF_STEP[nextStep(task, level).kind],
    outcome,
    reviews: reviewsSpent(outcome ? { ...task, journal: task.journal.slice(0, -1) } : task),
  };
}
