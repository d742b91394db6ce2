import type { ChatEvent, ToolCall } from '#shared/domain/chat.ts';

/** Questions about a chat, answered from its log alone. That is why a restart changes none of the answers. */

export type EventOf<Type extends ChatEvent['type']> = Extract<ChatEvent, { type: Type }>;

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
  request?: EventOf<'approval.requested'>;
  /** To the latest request. */
  answer?: EventOf<'approval.answered'>;
  started: boolean;
  result?: EventOf<'tool.finished'>;
}

/** The calls of the turn's latest reply. Those of earlier replies all have results. */
export function latestCalls(turn: OpenTurn): CallState[] {
  const start = turn.events.findLastIndex(({ type }) => type === 'assistant');
  const reply = turn.events[start];
  if (reply?.type !== 'assistant') return [];
  const states = new Map<string, CallState>(reply.calls.map((call) => [call.id, { call, started: false }]));
  for (const event of turn.events.slice(start + 1)) {
    const state = 'callId' in event ? states.get(event.callId) : undefined;
    if (!state) continue;
    if (event.type === 'approval.requested') Object.assign(state, { request: event, answer: undefined });
    if (event.type === 'approval.answered') state.answer = event;
    if (event.type === 'tool.started') state.started = true;
    if (event.type === 'tool.finished') state.result = event;
  }
  return [...states.values()];
}

export function openApproval(events: readonly ChatEvent[]): EventOf<'approval.requested'> | undefined {
  const turn = openTurn(events);
  const next = turn && latestCalls(turn).find(({ result }) => !result);
  return next && !next.answer && !next.started ? next.request : undefined;
}

export function openUndoRequests(events: readonly ChatEvent[]): EventOf<'undo.requested'>[] {
  const answered = new Set(eventsOf(events, 'undo.answered').map(({ requestId }) => requestId));
  return eventsOf(events, 'undo.requested').filter(({ requestId }) => !answered.has(requestId));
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

/** How often the latest call has had the same input and result in this turn, since a file was last edited. */
export function repeatsOfLatestCall(turn: OpenTurn, call: ToolCall, output: string): number {
  const signature = ({ name, input }: ToolCall): string => JSON.stringify([name, input]);
  const calls = eventsOf(turn.events, 'assistant').flatMap((reply) => reply.calls);
  const same = new Set(calls.filter((other) => signature(other) === signature(call)).map(({ id }) => id));
  const results = eventsOf(turn.events, 'tool.finished');
  const lastEdit = results.findLastIndex(({ card, callId }) => card?.kind === 'edit' && !same.has(callId));
  return results.slice(lastEdit + 1).filter((result) => same.has(result.callId) && result.output.startsWith(output))
    .length;
}
