import type { ChatEvent } from '#shared/domain/chat.ts';
import type { EventOf } from './log-queries.ts';

export interface AnsweredCard {
  card: EventOf<'undo.requested'>;
  undo: boolean;
}

/**
 * The answers that take effect on one file with the last of `events`, oldest card first. Changes come off a file newest
 * first, so an answer waits while a later card about the file is open. A yes that met a conflict is tried again with the
 * next card of its turn, since the agent's own later write may be what was in the way.
 */
export function answersDue(events: readonly ChatEvent[], path: string): AnsweredCard[] {
  const cards: { card: AnsweredCard['card']; turn: number; undo?: boolean; done?: boolean; conflict?: boolean }[] = [];
  let due: AnsweredCard[] = [];
  let turn = 0;
  for (const event of events) {
    if (event.type === 'user') turn++;
    if (event.type === 'undo.requested' && event.paths.includes(path)) cards.push({ card: event, turn });
    if (event.type === 'undo.done' && event.conflicts.includes(path)) {
      for (const state of cards) state.conflict ||= state.card.undone.some((id) => event.undone.includes(id));
    }
    const answered = event.type === 'undo.answered' && cards.find(({ card }) => card.requestId === event.requestId);
    if (!answered) continue;
    answered.undo = event.undo;
    const free = cards.slice(cards.findLastIndex(({ undo }) => undo === undefined) + 1);
    const isDue = (state: (typeof cards)[number]): boolean =>
      !state.done || (state.undo === true && state.conflict === true && state.turn === answered.turn);
    const taken = free.includes(answered) ? free.filter(isDue) : [];
    for (const state of taken) state.done = true;
    due = taken.map(({ card, undo }) => ({ card, undo: undo === true }));
  }
  return due;
}
