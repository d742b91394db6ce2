import type { AgentChoice } from '#shared/domain/agents.ts';
import type { TaskReport } from '#shared/domain/autofix.ts';
import { FailureError, toFailure } from '#shared/domain/failure.ts';
import { type App, createApp } from '../app/app.ts';
import type { Call, Caller, Results } from '../app/calls/call.ts';
import { performCall } from '../app/calls/perform.ts';
import { resolveFolder } from '../app/folders.ts';
import type { Project } from '../app/project.ts';
import { chatPrinter } from './chat-progress.ts';
import { progress, showStatus } from './output.ts';
import { progressPrinter } from './progress-printer.ts';
import { onStopSignal } from './signals.ts';

export interface AgentOptions {
  model?: string;
  allow?: string[];
  agent?: string;
  agentCommand?: string;
  agentOneshot?: string;
  json?: boolean;
}

function agentOf({ agent, agentCommand, agentOneshot }: AgentOptions): AgentChoice | undefined {
  if (agent !== undefined) return { agent: 'preset', name: agent };
  if (agentCommand !== undefined) return { agent: 'command', command: agentCommand };
  return agentOneshot === undefined ? undefined : { agent: 'oneshot', command: agentOneshot };
}

/** A flag that names no model or no preset is bad usage, whether or not one turns out to be needed. */
async function checkFlags({ models }: App, { agent }: AgentOptions): Promise<void> {
  models.checkFlag();
  if (agent === undefined) return;
  const { PRESETS, presetNamed } = await import('../engines/acp/presets.ts');
  const presets = PRESETS.map(({ name }) => name).join(', ');
  if (!presetNamed(agent)) throw new FailureError('agentUnknown', { name: agent, presets });
}

async function callerOf({ models }: App, allow: string[], agent: AgentChoice | undefined): Promise<Caller> {
  const { source, choice } = await models.status();
  if (source !== 'environment' || !choice) return { allow, agent };
  // A missing key is reported once a model is needed.
  const resolved = await models.resolve().catch(() => undefined);
  return { allow, agent, model: { choice, key: resolved?.apiKey } };
}

/** Prints what opening the project has put right, or could not: the entries logged since `openedAt`. */
function reportRecovery({ chats }: Project, recovered: readonly TaskReport[], openedAt: number): void {
  const print = chatPrinter();
  for (const { id, log } of chats.all.filter((chat) => chat.log.record.updatedAt >= openedAt)) {
    const events = log.entries.filter(({ at }) => at >= openedAt).map(({ event }) => event);
    const build = recovered.find(({ chatId }) => chatId === id)?.build;
    if (build !== undefined && events.some(({ type }) => type === 'undo.done'))
      progress(
        `Rolled back the autofix of ${build} that was cut short. Its chat can apply the changes again.`,
        'yellow',
      );
    for (const event of events) if (['note', 'writes.forbidden', 'undo.done'].includes(event.type)) print(event);
  }
}

/**
 * Holds a project for one call with nobody there to ask, or hands the call to the app that holds it.
 * Ctrl-C stops the work, and the clean-up still runs.
 */
export async function callProject<Asked extends Call>(
  dir: string,
  call: Asked,
  options: AgentOptions & { signal?: AbortSignal } = {},
): Promise<Results[Asked['command']]> {
  type Result = Results[Asked['command']];
  const root = await resolveFolder(dir);
  const stop = new AbortController();
  const hooks = {
    signal: AbortSignal.any([stop.signal, options.signal ?? stop.signal]),
    onProgress: progressPrinter(),
  };
  const allow = (options.allow ?? []).map((prefix) => prefix.trim());
  const agent = agentOf(options);
  await using cleanup = new AsyncDisposableStack();
  cleanup.defer(
    onStopSignal(() => {
      // A rollback can take a while.
      if (!stop.signal.aborted && process.stderr.isTTY) progress('Stopping…', 'dim');
      stop.abort(new FailureError('taskStopped'));
    }),
  );
  cleanup.defer(() => showStatus(undefined));
  const host = { name: `greenloop ${call.command}`, attended: false };
  const app = await createApp({ host, env: process.env, model: options.model, agent });
  cleanup.defer(() => app.dispose());
  await checkFlags(app, options);

  const rules = allow.map((prefix) => ({ kind: 'command' as const, prefix }));
  const openedAt = Date.now();
  const opened = await app.projects
    .open(root, { rules, runsOnce: call.command === 'check' || call.command === 'mcp' })
    .catch((error: unknown) => {
      const failure = toFailure(error);
      if (failure.code !== 'projectHeld') throw error;
      return failure;
    });
  if ('code' in opened) {
    const { handOver } = await import('./hand-over.ts');
    return (await handOver(
      app.dataFolder,
      opened,
      { root, call, caller: await callerOf(app, allow, agent) },
      hooks,
    )) as Result;
  }
  reportRecovery(opened.project, opened.recovered, openedAt);
  return (await performCall(opened.project, call, hooks)) as Result;
}
