import type { ChatEvent } from '#shared/domain/chat.ts';
import type { EntryOf, Find, JournalEntry, LearnedRule, Review, Version } from '#shared/domain/rigor.ts';
import { eventsOf } from '../../chat/log-queries.ts';

/** A task is a stretch of a chat's log, and all that is known of it is read from there. */
export interface Task {
  /** The index of its first event in the chat. */
  from: number;
  events: readonly ChatEvent[];
  journal: JournalEntry[];
}

function closesTask(entry: JournalEntry | undefined): boolean {
  return entry?.kind === 'ended' && (entry.outcome === 'completed' || entry.outcome === 'dropped');
}

function slice(events: readonly ChatEvent[], from: number, to?: number): Task {
  const own = events.slice(from, to);
  const journal = eventsOf(own, 'rigor.recorded').map(({ entry }) => entry);
  return { from, events: own, journal: journal.filter(({ kind }) => kind !== 'kept') };
}

/** Each starts with the turn that made its first entry, and lasts over stops and follow-ups until it is closed. */
export function tasksOf(events: readonly ChatEvent[]): Task[] {
  const tasks: Task[] = [];
  let turn = 0;
  let from: number | undefined;
  for (const [index, event] of events.entries()) {
    if (event.type === 'user') turn = index;
    if (event.type !== 'rigor.recorded' || event.entry.kind === 'kept') continue;
    from ??= turn;
    if (!closesTask(event.entry)) continue;
    tasks.push(slice(events, from, index + 1));
    from = undefined;
  }
  return from === undefined ? tasks : [...tasks, slice(events, from)];
}

/** The task that is open, or else the one that the latest turn is about to begin. */
export function currentTask(events: readonly ChatEvent[]): Task {
  const latest = tasksOf(events).at(-1);
  if (latest && !closesTask(latest.journal.at(-1))) return latest;
  const turn = events.findLastIndex(({ type }) => type === 'user');
  return slice(events, turn > (latest ? latest.from + latest.events.length - 1 : -1) ? turn : events.length);
}

export function entriesOf<Kind extends JournalEntry['kind']>(
  { journal }: Pick<Task, 'journal'>,
  kind: Kind,
): EntryOf<Kind>[] {
  return journal.filter((entry): entry is EntryOf<Kind> => entry.kind === kind);
}

function after({ journal }: Task, isMark: (entry: JournalEntry) => boolean): Pick<Task, 'journal'> {
  return { journal: journal.slice(journal.findLastIndex(isMark) + 1) };
}

export function changeSetsOf({ events }: Task): string[] {
  return eventsOf(events, 'user').map(({ turnId }) => turnId);
}

/** What the user has written or chosen, in messages and on cards. */
export function usersWords(events: readonly ChatEvent[]): string[] {
  return events.flatMap((event) => {
    if (event.type === 'user') return event.text === '' ? [] : [event.text];
    if (event.type !== 'card.answered') return [];
    if (event.answer.kind === 'answers') return event.answer.answers.flat();
    return event.answer.kind === 'keepPlanning' ? [event.answer.feedback] : [];
  });
}

export function findsOf(task: Task): Find[] {
  return entriesOf(task, 'search').flatMap(({ finds }) => finds);
}

/** What has been installed and not removed again. */
export function installedIn(task: Task): Find[] {
  const since = after(task, ({ kind }) => kind === 'removed');
  return entriesOf(since, 'installed').map(({ find }) => find);
}

export function declinedInTurn(task: Task): Find[] {
  const since = after(task, ({ kind }) => kind === 'ended');
  return entriesOf(since, 'declined').map(({ find }) => find);
}

export function latestReview(task: Task): Review | undefined {
  return entriesOf(task, 'review').at(-1)?.review;
}

export function standingVersion({ restored, rival, version }: Review): Version {
  return restored && rival ? rival : version;
}

/** A task that the user carries on after its last review gets as many again. */
export function reviewsSpent(task: Task): number {
  const since = after(task, (entry) => entry.kind === 'ended' && entry.outcome === 'exhausted');
  return entriesOf(since, 'review').length;
}

/** In this turn, since the last review that could be read. */
export function failedReviews(task: Task): number {
  const since = after(task, ({ kind }) => kind === 'review' || kind === 'ended');
  return entriesOf(since, 'reviewFailed').length;
}

export function rulesOf(task: Task): LearnedRule[] {
  return [...new Map(entriesOf(task, 'rule').map(({ rule, source }) => [rule, { rule, source }])).values()];
}
