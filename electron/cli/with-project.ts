import type { AgentChoice } from '#shared/domain/agents.ts';
import { describeFailure, FailureError } from '#shared/domain/failure.ts';
import { createApp } from '../app/app.ts';
import { resolveFolder } from '../app/folders.ts';
import type { Project } from '../app/project.ts';
import { reportUndo } from './chat-progress.ts';
import { progress } from './output.ts';
import { onStopSignal } from './signals.ts';

export interface AgentOptions {
  model?: string;
  allow?: string[];
  agent?: string;
  agentCommand?: string;
  agentOneshot?: string;
  json?: boolean;
}

export interface ProjectCall extends AgentOptions {
  command: 'check' | 'fix' | 'run' | 'mcp';
  dir: string;
}

function agentOf({ agent, agentCommand, agentOneshot }: AgentOptions): AgentChoice | undefined {
  if (agent !== undefined) return { agent: 'preset', name: agent };
  if (agentCommand !== undefined) return { agent: 'command', command: agentCommand };
  return agentOneshot === undefined ? undefined : { agent: 'oneshot', command: agentOneshot };
}

/** Holds a project for one call with nobody there to ask. Ctrl-C aborts `signal`, and the clean-up still runs. */
export async function withProject(
  call: ProjectCall,
  work: (project: Project, signal: AbortSignal) => Promise<number>,
): Promise<number> {
  const { command, model, allow = [] } = call;
  const folder = await resolveFolder(call.dir);
  const stop = new AbortController();
  await using cleanup = new AsyncDisposableStack();
  cleanup.defer(onStopSignal(() => stop.abort(new FailureError('taskStopped'))));
  const app = await createApp({
    host: { name: `greenloop ${command}`, attended: false },
    env: process.env,
    model,
    agent: agentOf(call),
  });
  cleanup.defer(() => app.dispose());
  // A flag that names no model is bad usage, whether or not a model turns out to be needed.
  const { choice, failure } = await app.models.status();
  if (model !== undefined && !choice && failure) throw FailureError.from(failure);

  const rules = allow.map((prefix) => ({ kind: 'command' as const, prefix: prefix.trim() }));
  const { project, recovered } = await app.projects.open(folder, { rules, runsOnce: command === 'check' });
  for (const { build, chatId } of recovered) {
    const undo = chatId === undefined ? undefined : project.chats.get(chatId).log.events.at(-2);
    if (undo?.type !== 'undo.done') continue;
    progress(`Rolled back the autofix of ${build} that was cut short. Its chat can apply the changes again.`, 'yellow');
    reportUndo(undo);
  }
  // The rollback may have been of the configuration itself.
  await project.setup.loaded;

  const { configFailures, config, view } = project.setup;
  if (configFailures.length > 0) throw new AggregateError(configFailures.map((each) => FailureError.from(each)));
  for (const each of view.failures) progress(describeFailure(each), 'yellow');
  if (command !== 'mcp' && config.builds.every(({ manual }) => manual))
    throw new FailureError(config.builds.length === 0 ? 'noBuilds' : 'onlyManualBuilds', { path: project.root });
  return await work(project, stop.signal);
}
