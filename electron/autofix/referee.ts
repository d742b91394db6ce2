import type { Cheat } from '#shared/domain/autofix.ts';
import { FailureError } from '#shared/domain/failure.ts';
import type { BuildStatus } from '../builds/builds.ts';
import { findCheatsInChangeSets } from '../cheats/change-sets.ts';
import { findCheatsInEdit, findCheatsInResults } from '../cheats/find-cheats.ts';
import { findRevertedWork } from '../cheats/reverted-work.ts';
import { digest } from '../platform/content-hash.ts';
import { diffChanges } from '../workspace/diffs.ts';
import { type SetAside, withoutSetAside } from './problems.ts';
import type { Task } from './schedule.ts';
import type { AutofixServices } from './services.ts';
import { hasRun, type Judgement, judge, judgeFindingsFix } from './verdict.ts';

export type Statuses = ReadonlyMap<string, BuildStatus>;

export interface Trial {
  /** All of the task's change sets that are in the files, this attempt's last. */
  changeSets: readonly string[];
  /** A command can change what no checkpoint sees, such as installed packages. */
  ranCommands: boolean;
  /** The builds after the best attempt so far, or else at the start. */
  best: Statuses;
  setAside: ReadonlyMap<string, SetAside>;
  /** The change set of the turn that the user had asked for, and that caused the problems. */
  askedFor?: string;
}

export interface Ruling extends Judgement {
  cheats: Cheat[];
  /** Absent when the builds were not run. */
  now?: Statuses;
}

/** The builds as a task sees them: without the problems that are none of its business. */
export function byName(statuses: readonly BuildStatus[], setAside?: ReadonlyMap<string, SetAside>): Statuses {
  return new Map(
    statuses.map((status) => {
      const { name } = status.definition;
      return [name, { ...status, diagnostics: withoutSetAside(status.diagnostics, setAside?.get(name)) }];
    }),
  );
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
  if (trial.askedFor !== undefined) {
    const asked = await diffChanges(workspace, [trial.askedFor]);
    inFiles.push(...findRevertedWork(asked, await diffChanges(workspace, trial.changeSets)));
  }
  if (inFiles.length > 0) return { verdict: 'suspect', added: [], newBest: false, cheats: inFiles };

  const settled = await builds.settle(signal, trial.ranCommands && !task.findings ? [task.build] : []);
  const now = byName(settled, trial.setAside);
  // The user stopped a build, and with it the only evidence of what the attempt did there.
  const silent = [...thatRan(start)].some(
    ([name, { definition }]) => !definition.manual && now.get(name)?.state === 'idle',
  );
  if (silent) throw new FailureError('taskStopped');

  // Gradle prints its totals only when a test fails.
  const counted = [...thatRan(byName(settled))].filter(
    ([, { tests, definition }]) => tests || !/gradle/.test(definition.command),
  );
  const cheats = findCheatsInResults(thatRan(start), new Map(counted));
  const evidence = { ...task, start, best: trial.best, now, changedPaths: paths, cheats };
  return { ...(task.findings ? judgeFindingsFix(evidence) : judge(evidence)), cheats, now };
}
