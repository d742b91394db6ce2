import type { ChatEvent, ToolCall, TurnEnding } from '#shared/domain/chat.ts';
import type { EventOf } from '../engines/engine.ts';
import { digest } from '../platform/content-hash.ts';

/** Questions about a chat, answered from its log alone. That is why a restart changes none of the answers. */

export type { EventOf };

export function eventsOf<Type extends ChatEvent['type']>(events: readonly ChatEvent[], type: Type): EventOf<Type>[] {
  return events.filter((event): event is EventOf<Type> => event.type === type);
}

export interface OpenTurn {
  message: EventOf<'user'>;
  /** All that followed the message. */
  events: ChatEvent[];
}

export function openTurn(events: readonly ChatEvent[]): OpenTurn | undefined {
  const start = events.findLastIndex(({ type }) => type === 'user' || type === 'turn.ended');
  const message = events[start];
  return message?.type === 'user' ? { message, events: events.slice(start + 1) } : undefined;
}

export interface CallState {
  call: ToolCall;
  /** All the calls of its reply, itself included. */
  reply: readonly CallState[];
  request?: EventOf<'approval.requested'>;
  /** To the latest request. */
  answer?: EventOf<'approval.answered'>;
  card?: EventOf<'card.opened'>;
  cardAnswer?: EventOf<'card.answered'>;
  started: boolean;
  result?: EventOf<'tool.finished'>;
}

/** The calls of the open turn, in order. */
export function callsOfTurn(events: readonly ChatEvent[]): CallState[] {
  const states = new Map<string, CallState>();
  for (const event of openTurn(events)?.events ?? []) {
    const reply: CallState[] = [];
    for (const call of event.type === 'assistant' ? event.calls : []) {
      const state = { call, reply, started: false };
      reply.push(state);
      states.set(call.id, state);
    }
    const state = 'callId' in event ? states.get(event.callId) : undefined;
    if (!state) continue;
    if (event.type === 'approval.requested') Object.assign(state, { request: event, answer: undefined });
    if (event.type === 'approval.answered') state.answer = event;
    if (event.type === 'card.opened') state.card = event;
    if (event.type === 'card.answered') state.cardAnswer = event;
    if (event.type === 'tool.started') state.started = true;
    if (event.type === 'tool.finished') state.result = event;
  }
  return [...states.values()];
}

/** What the open turn waits for. */
export function openCard(events: readonly ChatEvent[]): EventOf<'approval.requested' | 'card.opened'> | undefined {
  for (const { request, answer, card, cardAnswer, result } of callsOfTurn(events)) {
    if (result) continue;
    if (request && !answer) return request;
    if (card && !cardAnswer) return card;
  }
  return undefined;
}

/** The chat whose ending the open turn waits for. */
export function awaitedSubtask(events: readonly ChatEvent[]): string | undefined {
  const open = openCard(events);
  return open?.type === 'card.opened' && open.card.kind === 'subtask' ? open.card.chatId : undefined;
}

export function openUndoRequests(events: readonly ChatEvent[]): EventOf<'undo.requested'>[] {
  const answered = new Set(eventsOf(events, 'undo.answered').map(({ requestId }) => requestId));
  return eventsOf(events, 'undo.requested').filter(({ requestId }) => !answered.has(requestId));
}

export function turnAwaitsUndo(events: readonly ChatEvent[]): boolean {
  return openUndoRequests(openTurn(events)?.events ?? []).length > 0;
}

/** What the model said last in the latest turn. Words beside a call count only if it then ended with no more to say. */
export function finalWords(events: readonly ChatEvent[], ending: TurnEnding): string {
  if ('result' in ending) return ending.result;
  const replies = eventsOf(events.slice(events.findLastIndex(({ type }) => type === 'user') + 1), 'assistant');
  if (ending.kind === 'replied') return replies.findLast(({ text }) => text.trim() !== '')?.text ?? '';
  const last = replies.at(-1);
  return last?.calls.length === 0 ? last.text : '';
}

/** The hash that the model last saw for a file. An undo makes what it saw of those files void. */
export function lastSeenHash(events: readonly ChatEvent[], absolute: string, relative?: string): string | undefined {
  for (const event of events.toReversed()) {
    const seen = event.type === 'user' || event.type === 'tool.finished' ? event.seen?.[absolute] : undefined;
    if (seen !== undefined) return seen;
    if (event.type === 'undo.done' && event.changes.files.some(({ path }) => path === (relative ?? absolute))) break;
  }
  return undefined;
}

/** Each call of a turn is compared with every later one, and may hold a whole file. */
const signatures = new WeakMap<ToolCall, string>();

function signatureOf(call: ToolCall): string {
  const signature = signatures.get(call) ?? digest([call.name, call.input]);
  signatures.set(call, signature);
  return signature;
}

/** How often the latest call has had the same input and result in this turn, since a file was last edited. */
export function repeatsOfLatestCall(turn: OpenTurn, call: ToolCall, output: string): number {
  const calls = eventsOf(turn.events, 'assistant').flatMap((reply) => reply.calls);
  const same = new Set(calls.filter((other) => signatureOf(other) === signatureOf(call)).map(({ id }) => id));
  const results = eventsOf(turn.events, 'tool.finished');
  const lastEdit = results.findLastIndex(({ card, callId }) => card?.kind === 'edit' && !same.has(callId));
  return results.slice(lastEdit + 1).filter((result) => same.has(result.callId) && result.output.startsWith(output))
    .length;
}
