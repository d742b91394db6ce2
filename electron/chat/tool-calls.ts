import { z } from 'zod';
import type { Mode } from '#shared/domain/approval.ts';
import type { ToolStatus } from '#shared/domain/chat.ts';
import { messageOf } from '#shared/domain/failure.ts';
import type { TurnStop } from '../engines/engine.ts';
import { decide } from '../permissions/gate.ts';
import { digest } from '../platform/content-hash.ts';
import type { ToolContext, ToolResult } from '../tools/tool.ts';
import type { ChatLog } from './chat-log.ts';
import { cutMiddle } from './cut-middle.ts';
import { type CallState, latestCalls, openTurn, repeatsOfLatestCall } from './log-queries.ts';
import type { ChatServices } from './services.ts';

const MAX_OUTPUT_LENGTH = 60_000;
const REPEATS_TO_WARN = 2;
const REPEATS_TO_STOP = 5;

export interface CallScope {
  log: ChatLog;
  services: ChatServices;
  context: ToolContext;
  mode(): Mode;
  /** Resolves once this turn may change files. */
  takeLease(): Promise<void>;
}

type Settled = ToolResult & { status: ToolStatus };

const failed = (status: ToolStatus, output: string): Settled => ({ status, output });

const NOBODY_TO_ASK = 'Refused: this needs the approval of the user, who is not there to give it. Do without it.';
const CLAIM_AFTER_FAILURE =
  'Not completed: an earlier call in the same reply did not succeed. Look at its result first.';

/** The one way from a model's call to its effect: validation, the gate, the card, the lease, the tool. */
async function settleCall(scope: CallScope, state: CallState, afterFailure: boolean): Promise<Settled | 'paused'> {
  const { log, services, context } = scope;
  const { call, request, answer } = state;
  if (answer?.answer === 'reject') {
    return failed('rejected', `The user rejected this call.${answer.reason ? ` Their reason: ${answer.reason}` : ''}`);
  }
  if (call.malformed !== undefined) return failed('error', call.malformed);
  const tool = services.tools.find(({ name }) => name === call.name);
  if (!tool) {
    return failed(
      'error',
      `There is no tool "${call.name}". The tools are: ${services.tools.map(({ name }) => name).join(', ')}.`,
    );
  }
  const parsed = tool.input.safeParse(call.input);
  if (!parsed.success) return failed('error', `Invalid parameters for ${tool.name}:\n${z.prettifyError(parsed.error)}`);

  const action = await tool.action(parsed.data, context);
  const decision = decide({
    tool: tool.name,
    action,
    mode: scope.mode(),
    rules: services.rules(),
    gates: [],
    buildCommands: await services.buildCommands(),
  });
  if (decision.kind === 'refuse') return failed('refused', decision.message);
  // A yes holds for what was asked. If the call has come to mean something else, it is asked again.
  if (decision.kind === 'ask' && !(answer && request?.actionId === digest(action))) {
    if (!services.attended) return failed('refused', NOBODY_TO_ASK);
    if (request && !answer) return 'paused';
    const preview = await tool.preview?.(parsed.data, context).catch(() => undefined);
    log.append({
      type: 'approval.requested',
      callId: call.id,
      actionId: digest(action),
      reason: decision.reason,
      rules: decision.rules,
      preview,
    });
    return 'paused';
  }

  if (action.kind === 'write' || action.kind === 'command') await scope.takeLease();
  // The watcher may not have reported a save yet, and with no window there is no watcher.
  if (action.kind === 'write' && action.path.relative) await services.workspace.refresh([action.path.relative]);
  context.signal.throwIfAborted();
  log.append({ type: 'tool.started', callId: call.id });
  const result = await tool.run(parsed.data, context);
  if (result.endsTurn?.kind === 'completed' && afterFailure) return failed('error', CLAIM_AFTER_FAILURE);
  if (action.kind === 'command' && context.signal.aborted) return { ...result, status: 'interrupted' };
  return { ...result, status: result.failed ? 'error' : 'ok' };
}

/** Gives each open call of the latest reply its result, in order, until one ends the turn or waits for the user. */
export async function runOpenCalls(scope: CallScope): Promise<TurnStop | undefined> {
  const { log, services, context } = scope;
  for (;;) {
    if (context.signal.aborted) return { kind: 'stopped' };
    const turn = openTurn(log.events);
    const calls = turn ? latestCalls(turn) : [];
    const state = calls.find(({ result }) => !result);
    if (!turn || !state) return undefined;

    const afterFailure = calls.some(({ result }) => result && result.status !== 'ok');
    let settled: Settled | 'paused';
    try {
      settled = await settleCall(scope, state, afterFailure);
    } catch (error) {
      if (context.signal.aborted) return { kind: 'stopped' };
      settled = failed('error', messageOf(error));
    }
    if (settled === 'paused') return { kind: 'paused' };

    const { status, card, seen, endsTurn } = settled;
    const output = cutMiddle(services.mask(settled.output), MAX_OUTPUT_LENGTH);
    const repeats = repeatsOfLatestCall(turn, state.call, output);
    const warning =
      repeats >= REPEATS_TO_WARN ? '\nYou have made this call before, with this result. Do something else.' : '';
    log.append({ type: 'tool.finished', callId: state.call.id, status, output: output + warning, card, seen });
    if (endsTurn) return endsTurn;
    if (repeats >= REPEATS_TO_STOP) return { kind: 'limit', failure: { code: 'turnRepeats' } };
  }
}

/** Providers refuse a conversation in which a call has no result. */
export function closeOpenCalls(log: ChatLog): void {
  const turn = openTurn(log.events);
  for (const { call, started, result } of turn ? latestCalls(turn) : []) {
    if (result) continue;
    const output = started ? 'Interrupted: it may have had part of its effect.' : 'Not run: the turn ended first.';
    log.append({ type: 'tool.finished', callId: call.id, status: 'interrupted', output });
  }
}
