import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { TaskReport } from '#shared/domain/autofix.ts';
import { type Failure, FailureError } from '#shared/domain/failure.ts';
import type { Chat } from '../../chat/chat.ts';
import { finalWords } from '../../chat/log-queries.ts';
import type { Project } from '../project.ts';
import type { BuildReport, Call, Caller, CallHooks, Results } from './call.ts';
import { engineNamedBy, servicesFor } from './caller-terms.ts';

interface Performance extends CallHooks {
  project: Project;
  /** Absent when the project was opened for this call, on its terms. */
  caller?: Caller;
  cleanup: DisposableStack;
}

function buildReport({ jobs: { builds } }: Project): BuildReport {
  const listed = builds.statuses.map(({ definition: { name }, state, diagnostics, tests }) => ({
    name,
    state,
    diagnostics,
    tests,
  }));
  return { status: builds.green ? 'green' : 'red', builds: listed };
}

/** A stop leaves the builds as far as they came. The window's own go on. */
async function runBuilds(
  { project, caller, signal, onProgress, cleanup }: Performance,
  work: () => Promise<unknown>,
): Promise<BuildReport> {
  const { builds } = project.jobs;
  const report = (): void => onProgress({ type: 'builds', views: builds.views });
  cleanup.defer(builds.changed.on(report));
  await work().catch(async (error: unknown) => {
    if (!signal.aborted) throw error;
    if (!caller) await builds.stopAll();
  });
  report();
  return buildReport(project);
}

/** Reports on the call's own chats, and puts them on its terms. A critic's words are in its parent's journal. */
function takeChats({ project, caller, onProgress, cleanup }: Performance, covers: (chat: Chat) => boolean): void {
  const { chats } = project;
  const isOurs = (chat: Chat | undefined): boolean =>
    chat !== undefined && chat.log.record.origin !== 'critic' && (covers(chat) || isOurs(chat.parent));
  if (caller) cleanup.defer(chats.impose({ covers, services: servicesFor(caller, project) }));
  cleanup.defer(
    chats.logged.on(
      ({ chat, event }) =>
        event.type === 'chat.appended' && isOurs(chat) && onProgress({ type: 'chat', event: event.entry.event }),
    ),
  );
  cleanup.defer(
    chats.changed.on((chat) => isOurs(chat) && onProgress({ type: 'activity', activity: chat.summary.activity })),
  );
}

function automaticBuilds({ jobs }: Project): { name: string; state: string }[] {
  return jobs.builds.views.filter(({ manual }) => !manual);
}

function check(call: Performance): Promise<Results['check']> {
  const { project, caller, signal } = call;
  // What the window knows may rest on more than the files, such as a database that has since started.
  const again = caller ? automaticBuilds(project).map(({ name }) => name) : [];
  return runBuilds(call, () => project.jobs.builds.settle(signal, again));
}

async function fix(call: Performance): Promise<Results['fix']> {
  const { project, caller, signal, onProgress, cleanup } = call;
  const { autofix, chats, jobs } = project;
  const tasks: TaskReport[] = [];
  const notes: Failure[] = [];
  const faults: Failure[] = [];
  // A task that the window has already begun keeps its own terms.
  const earlier = new Set(chats.all.map(({ supervisor }) => supervisor));
  const noting: CallHooks['onProgress'] = (progress) => {
    const event = progress.type === 'chat' ? progress.event : undefined;
    if (event?.type === 'note') notes.push(event.failure);
    if (event?.type === 'turn.ended' && event.ending.kind === 'failed') faults.push(event.ending.failure);
    onProgress(progress);
  };
  takeChats(
    { ...call, onProgress: noting },
    ({ supervisor, log }) =>
      supervisor !== undefined &&
      !earlier.has(supervisor) &&
      !log.record.parentId &&
      log.record.origin !== 'promptBuild',
  );
  const engine = caller && engineNamedBy(caller, project);
  project.namedByFix = engine && { engine, isAgent: caller.agent !== undefined };
  cleanup.defer(() => void (project.namedByFix = undefined));
  cleanup.defer(autofix.changed.on(() => onProgress({ type: 'autofix', status: autofix.view.status })));
  cleanup.defer(
    autofix.taskEnded.on((task) => {
      tasks.push(task);
      onProgress({ type: 'task', report: task });
    }),
  );
  const report = await runBuilds(call, async () => {
    const stopped = automaticBuilds(project).filter(({ state }) => state === 'idle');
    if (caller)
      await jobs.builds.settle(
        signal,
        stopped.map(({ name }) => name),
      );
    await autofix.fixAll(signal);
  });
  // The builds may have ended the task of an agent that died, so that no report names the fault.
  for (const failure of faults) {
    const told = [...notes, ...tasks.map(({ reason }) => reason)].some((other) => isDeepStrictEqual(other, failure));
    if (!told) noting({ type: 'chat', event: { type: 'note', failure } });
  }
  return { report, tasks, notes };
}

async function run(
  call: Performance,
  { prompt, mode, rigor }: Extract<Call, { command: 'run' }>,
): Promise<Results['run']> {
  const { project, signal, cleanup } = call;
  // So that a save made while the model thinks is noticed. A folder too large for it can still be read and edited.
  await project.workspace.refresh().catch(() => undefined);
  signal.throwIfAborted();
  const chat = project.chats.create({ mode, rigor });
  takeChats(call, (other) => other === chat);
  const stop = (): void => void chat.stop();
  signal.addEventListener('abort', stop);
  cleanup.defer(() => signal.removeEventListener('abort', stop));
  const { ending, changes } = await chat.takeTurn({ text: prompt }, 'user', randomUUID());
  const result = finalWords(chat.log.events, ending);
  return { result, ending, files: changes.files.map(({ path }) => path), usage: chat.summary.usage };
}

/** Rejects with a FailureError, or with an AggregateError of them when the configuration has several faults. */
export async function performCall(
  project: Project,
  call: Call,
  hooks: CallHooks,
  caller?: Caller,
): Promise<Results[Call['command']]> {
  using cleanup = new DisposableStack();
  const { setup, trust, jobs } = project;
  if (caller) {
    cleanup.defer(() => jobs.configure(setup.config));
    cleanup.defer(trust.vouch());
    // The watcher may be behind, and in a project that is not trusted there is none.
    await setup.reload();
    jobs.configure(setup.config);
  }
  await setup.loaded;
  const { configFailures, config, view } = setup;
  if (configFailures.length > 0) throw new AggregateError(configFailures.map((each) => FailureError.from(each)));
  for (const failure of view.failures) hooks.onProgress({ type: 'warning', failure });

  const performance = { ...hooks, project, caller, cleanup };
  if (call.command === 'run') return await run(performance, call);
  if (call.command === 'mcp') {
    const { runProjectTool } = await import('../project-tools/project-tools.ts');
    return await runProjectTool(project, call.tool, call.input, hooks.signal);
  }
  if (config.builds.every(({ manual }) => manual)) {
    throw new FailureError(config.builds.length === 0 ? 'noBuilds' : 'onlyManualBuilds', { path: project.root });
  }
  return await (call.command === 'check' ? check(performance) : fix(performance));
}
