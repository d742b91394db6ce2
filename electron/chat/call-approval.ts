import type { ToolCard, ToolStatus } from '#shared/domain/chat.ts';
import type { Action } from '../permissions/action.ts';
import { type Decision, decide } from '../permissions/gate.ts';
import { digest } from '../platform/content-hash.ts';
import { writeBanOf } from './equipment.ts';
import type { CallState } from './log-queries.ts';
import type { ChatScope, ChatServices } from './services.ts';

const NOBODY_TO_ASK = 'Refused: this needs the approval of the user, who is not there to give it. Do without it.';

export interface ApprovalScope {
  chat: ChatScope;
  services: ChatServices;
  /** An external agent is waiting, so a card ends with its process. */
  expires?: boolean;
}

export interface Refusal {
  status: ToolStatus;
  output: string;
}

/** The gate's only caller. */
export async function consultGate({ chat, services }: ApprovalScope, tool: string, action: Action): Promise<Decision> {
  const buildCommands = await services.buildCommands();
  const ban = writeBanOf(chat, services);
  const gates = [({ kind }: Action): string | undefined => (kind === 'write' ? ban : undefined)];
  return decide({ tool, action, mode: chat.mode, rules: services.rules(), gates, buildCommands });
}

export function rejectionOf({ answer }: CallState): Refusal | undefined {
  if (answer?.answer !== 'reject') return undefined;
  const reason = answer.reason ? ` Their reason: ${answer.reason}` : '';
  return { status: 'rejected', output: `The user rejected this call.${reason}` };
}

/** Resolves to nothing when the call may run. Where the gate asks, it opens the card. */
export async function seekApproval(
  scope: ApprovalScope,
  { call, request, answer }: CallState,
  action: Action,
  preview: () => Promise<ToolCard | undefined>,
): Promise<Refusal | 'paused' | undefined> {
  const decision = await consultGate(scope, call.name, action);
  if (decision.kind === 'refuse') return { status: 'refused', output: decision.message };
  const actionId = digest(action);
  // A yes holds for what was asked. If the call has come to mean something else, it is asked again.
  if (decision.kind === 'allow' || (answer && request?.actionId === actionId)) return undefined;
  if (!scope.services.attended) return { status: 'refused', output: NOBODY_TO_ASK };
  if (request && !answer) return 'paused';
  const { reason, rules } = decision;
  const shown = await preview().catch(() => undefined);
  const { expires } = scope;
  scope.chat.log.append({
    type: 'approval.requested',
    callId: call.id,
    actionId,
    reason,
    rules,
    preview: shown,
    expires,
  });
  return 'paused';
}
