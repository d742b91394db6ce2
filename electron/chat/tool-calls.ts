import type { ToolStatus } from '#shared/domain/chat.ts';
import { messageOf } from '#shared/domain/failure.ts';
import { MAX_IMAGES } from '#shared/domain/images.ts';
import type { TurnStop } from '../engines/engine.ts';
import { parseInput } from '../tools/parse-input.ts';
import type { Tool, ToolContext, ToolResult } from '../tools/tool.ts';
import { rejectionOf, seekApproval } from './call-approval.ts';
import { runWatched, type WatchScope, writesByItself } from './call-watch.ts';
import type { ChatLog } from './chat-log.ts';
import { cutAndKeep } from './kept-output.ts';
import { type CallState, callsOfTurn, openTurn, repeatsOfLatestCall, turnAwaitsUndo } from './log-queries.ts';

export const MAX_OUTPUT_LENGTH = 60_000;
const MAX_CALLS_IN_REPLY = 100;
const REPEATS_TO_WARN = 2;
const REPEATS_TO_STOP = 5;

export interface CallScope extends WatchScope {
  /** As the chat stands now: an earlier call may have changed its mode. */
  tools(): Promise<readonly Tool[]>;
  takeLease(): Promise<void>;
}

type Settled = ToolResult & { status: ToolStatus };

const mistake = (output: string): Settled => ({ status: 'error', output });

const CLAIM_AFTER_FAILURE =
  'Not completed: an earlier call in the same reply did not succeed. Look at its result first.';
const MADE_BEFORE_THE_ANSWER =
  "Not run: you made this call before the user's answer to the earlier one. Read that answer, and call again if you still need to.";
const TOO_MANY_CALLS = `Not run: one reply can make at most ${MAX_CALLS_IN_REPLY} calls. Make it again if you still need it.`;

async function objectionToCompleting(
  { chat, services, context }: CallScope,
  earlier: readonly CallState[],
): Promise<string | undefined> {
  if (earlier.some(({ result }) => result?.status !== 'ok')) return CLAIM_AFTER_FAILURE;
  const objections = await Promise.all(
    services.extensions().map(async (extension) => extension.objection?.(chat, context.signal)),
  );
  return objections.find(Boolean);
}

/** The one way from a model's call to its effect: validation, the gate, the cards, the lease, the tool. */
async function settleCall(scope: CallScope, state: CallState): Promise<Settled | 'paused'> {
  const { chat, services, context, expires } = scope;
  const { call, reply } = state;
  const earlier = reply.slice(0, reply.indexOf(state));
  const rejection = rejectionOf(state);
  if (rejection) return rejection;
  if (state.card && !state.cardAnswer) return 'paused';
  if (call.malformed !== undefined) return mistake(call.malformed);
  if (earlier.some(({ card }) => card && card.card.kind !== 'subtask')) return mistake(MADE_BEFORE_THE_ANSWER);
  const tools = await scope.tools();
  const tool = tools.find(({ name }) => name === call.name);
  if (!tool) {
    const listed = tools.filter(({ unlisted }) => !unlisted).map(({ name }) => name);
    return mistake(`There is no tool "${call.name}". The tools are: ${listed.join(', ')}.`);
  }
  const input = parseInput(tool, call.input);

  const action = await tool.action(input, context);
  const approve = (): ReturnType<typeof seekApproval> =>
    seekApproval(scope, state, action, async () => tool.preview?.(input, context));
  const refusal = await approve();
  if (refusal) return refusal;
  context.signal.throwIfAborted();
  const card = state.card ? undefined : await tool.ask?.(input, context);
  if (card && (services.attended || card.kind === 'subtask')) {
    chat.log.append({ type: 'card.opened', callId: call.id, card, expires });
    return 'paused';
  }

  if (action.kind === 'write' || writesByItself(scope, action)) {
    await scope.takeLease();
    // The watcher may not have reported a save yet, and with no window there is no watcher.
    if (action.kind === 'write' && action.path.relative) await services.workspace.refresh([action.path.relative]);
    // The wait may have been long, and the user may have changed the mode meanwhile.
    const lateRefusal = await approve();
    if (lateRefusal) return lateRefusal;
  }
  context.signal.throwIfAborted();
  chat.log.append({ type: 'tool.started', callId: call.id });
  const run = (within: ToolContext): Promise<ToolResult> => tool.run(input, within, state.cardAnswer?.answer);
  const result = await (writesByItself(scope, action) ? runWatched(scope, run) : run(context));
  if (result.card?.kind === 'completion' && !result.card.blocked) {
    const objection = await objectionToCompleting(scope, earlier);
    if (objection) return mistake(objection);
  }
  if ('interrupted' in result || (action.kind === 'command' && context.signal.aborted))
    return { ...result, status: 'interrupted' };
  const notes = await Promise.all(services.extensions().map(async (extension) => extension.afterCall?.(chat, action)));
  const output = [result.output, ...notes.filter(Boolean)].join('\n\n');
  return { ...result, output, status: result.failed ? 'error' : 'ok' };
}

/** Logs the call's result, unless it has to wait or the turn was stopped. Answers with a stop if the turn has one. */
export async function runCall(scope: CallScope, state: CallState): Promise<TurnStop | undefined> {
  const { chat, services, context } = scope;
  let settled: Settled;
  let images;
  try {
    const outcome = await settleCall(scope, state);
    if (outcome === 'paused') return { kind: 'paused' };
    settled = outcome;
    images =
      settled.images &&
      (await Promise.all(settled.images.slice(0, MAX_IMAGES).map((bytes) => services.images.save(bytes))));
  } catch (error) {
    if (context.signal.aborted) return { kind: 'stopped' };
    settled = mistake(messageOf(error));
  }

  const { status, card, seen, endsTurn } = settled;
  const output = await cutAndKeep(services.mask(settled.output), MAX_OUTPUT_LENGTH, services.outputFolder);
  const turn = openTurn(chat.log.events);
  const repeats = turn && !state.card ? repeatsOfLatestCall(turn, state.call, output) : 0;
  const warning =
    repeats >= REPEATS_TO_WARN ? '\nYou have made this call before, with this result. Do something else.' : '';
  chat.log.append({
    type: 'tool.finished',
    callId: state.call.id,
    status,
    output: output + warning,
    card,
    images,
    seen,
  });
  return endsTurn ?? (repeats >= REPEATS_TO_STOP ? { kind: 'limit', failure: { code: 'turnRepeats' } } : undefined);
}

/** Gives each open call its result, in order, until one ends the turn or has to wait. */
export async function runOpenCalls(scope: CallScope): Promise<TurnStop | undefined> {
  for (;;) {
    if (scope.context.signal.aborted) return { kind: 'stopped' };
    // The model must not build on files that may yet go back.
    if (turnAwaitsUndo(scope.chat.log.events)) return { kind: 'paused' };
    const state = callsOfTurn(scope.chat.log.events).find(({ result }) => !result);
    if (!state) return undefined;
    if (state.reply.indexOf(state) >= MAX_CALLS_IN_REPLY) {
      for (const { call } of state.reply.filter(({ result }) => !result))
        scope.chat.log.append({ type: 'tool.finished', callId: call.id, status: 'error', output: TOO_MANY_CALLS });
      continue;
    }
    const stop = await runCall(scope, state);
    if (stop) return stop;
  }
}

/** Providers refuse a conversation in which a call has no result. */
export function closeOpenCalls(log: ChatLog): void {
  for (const { call, started, card, result } of callsOfTurn(log.events)) {
    if (result) continue;
    const underWay = started || card?.card.kind === 'subtask';
    const output = underWay ? 'Interrupted: it may have had part of its effect.' : 'Not run: the turn ended first.';
    log.append({ type: 'tool.finished', callId: call.id, status: 'interrupted', output });
  }
}
