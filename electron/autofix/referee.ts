import type { Cheat } from '#shared/domain/autofix.ts';
import { FailureError } from '#shared/domain/failure.ts';
import type { BuildStatus } from '../builds/builds.ts';
import { findCheatsInChangeSets } from '../cheats/change-sets.ts';
import { findCheatsInEdit, findCheatsInResults } from '../cheats/find-cheats.ts';
import { digest } from '../platform/content-hash.ts';
import type { Task } from './schedule.ts';
import type { AutofixServices } from './services.ts';
import { hasRun, type Judgement, judge } from './verdict.ts';

export type Statuses = ReadonlyMap<string, BuildStatus>;

export interface Trial {
  /** All of the task's change sets that are in the files, this attempt's last. */
  changeSets: readonly string[];
  /** A command can change what no checkpoint sees, such as installed packages. */
  ranCommands: boolean;
  /** The builds after the best attempt so far, or else at the start. */
  best: Statuses;
}

export interface Ruling extends Judgement {
  cheats: Cheat[];
  /** Absent when the builds were not run. */
  now?: Statuses;
}

export function byName(statuses: readonly BuildStatus[]): Statuses {
  return new Map(statuses.map((status) => [status.definition.name, status]));
}

function definitionsOf(statuses: Statuses): Map<string, string> {
  return new Map([...statuses].map(([name, { definition }]) => [name, digest(definition)]));
}

function thatRan(statuses: Statuses): Statuses {
  return new Map([...statuses].filter(([, status]) => hasRun(status)));
}

/** Gathers the evidence on an attempt, and has it judged. */
export async function ruleOn(
  services: AutofixServices,
  task: Task,
  start: Statuses,
  trial: Trial,
  signal: AbortSignal,
): Promise<Ruling> {
  const { builds, workspace } = services;
  const readable = await services.sync();
  const paths = [...workspace.ledger.byPath(trial.changeSets)]
    .filter(([, entries]) => entries[0]?.before !== entries.at(-1)?.after)
    .map(([path]) => path);

  // Before any build, since a changed command is one that nobody has said yes to.
  const definitionsAfter = definitionsOf(readable ? byName(builds.statuses) : new Map());
  const inEdit = findCheatsInEdit({ paths, definitionsBefore: definitionsOf(start), definitionsAfter });
  if (inEdit.length > 0) return { verdict: 'suspect', added: [], newBest: false, cheats: inEdit };
  const commands = [...start.values()].flatMap(({ definition: { cwd, command, scriptBodies } }) =>
    [command, ...scriptBodies].map((text) => ({ cwd, text })),
  );
  const problems = [...start.values()].flatMap(({ diagnostics }) => diagnostics);
  const inFiles = await findCheatsInChangeSets(workspace, trial.changeSets, { commands, problems, signal });
  if (inFiles.length > 0) return { verdict: 'suspect', added: [], newBest: false, cheats: inFiles };

  const now = byName(await builds.settle(signal, trial.ranCommands ? [task.build] : []));
  // The user stopped a build, and with it the only evidence of what the attempt did there.
  const silent = [...thatRan(start)].some(
    ([name, { definition }]) => !definition.manual && now.get(name)?.state === 'idle',
  );
  if (silent) throw new FailureError('taskStopped');

  // Gradle prints its totals only when a test fails.
  const counted = [...thatRan(now)].filter(([, { tests, definition }]) => tests || !/gradle/.test(definition.command));
  const cheats = findCheatsInResults(thatRan(start), new Map(counted));
  return { ...judge({ ...task, start, best: trial.best, now, changedPaths: paths, cheats }), cheats, now };
}
