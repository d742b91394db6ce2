import type { Action } from '../permissions/action.ts';
import type { ToolContext, ToolResult } from '../tools/tool.ts';
import type { ApprovalScope } from './call-approval.ts';
import { writeBanOf } from './equipment.ts';
import type { WriteWatch } from './turn-writes.ts';

export interface WatchScope extends ApprovalScope {
  context: ToolContext;
  /** The same, with a signal that `stop` aborts too. */
  contextUntil(stop: AbortSignal): ToolContext;
  watchWrites(): Promise<WriteWatch>;
  /** Returns its own unsubscribe. */
  onModeChange(listener: () => void): () => void;
}

/** Builds are the project's own, so they count only under a ban. */
export function writesByItself({ chat, services }: ApprovalScope, { kind }: Action): boolean {
  return kind === 'command' || kind === 'foreign' || (kind === 'builds' && writeBanOf(chat, services) !== undefined);
}

/** Runs a call between two checkpoints. One that began with the right to write is stopped when it loses that right. */
export async function runWatched(
  scope: WatchScope,
  run: (context: ToolContext) => Promise<ToolResult>,
): Promise<ToolResult & { interrupted?: true }> {
  const watch = await scope.watchWrites();
  const banned = new AbortController();
  const check = (): void => {
    const ban = watch.ban === undefined ? writeBanOf(scope.chat, scope.services) : undefined;
    if (ban !== undefined) banned.abort(ban);
  };
  const unsubscribe = scope.onModeChange(check);
  let result: ToolResult = { output: '' };
  let undone: string | undefined;
  try {
    check();
    if (!banned.signal.aborted) result = await run(scope.contextUntil(banned.signal));
  } catch (error) {
    if (!banned.signal.aborted) throw error;
  } finally {
    unsubscribe();
    undone = await watch.end();
  }
  if (banned.signal.aborted) {
    const output = `${result.output}\nStopped, since the user changed the mode. ${String(banned.signal.reason)}`;
    return { ...result, output: output.trimStart(), interrupted: true };
  }
  return undone ? { ...result, output: `${result.output}\n${undone}`, failed: true } : result;
}
