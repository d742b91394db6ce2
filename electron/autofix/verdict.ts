import type { Attempt, Cheat, Verdict } from '#shared/domain/autofix.ts';
import type { Diagnostic, ParsedOutput, Severity } from '#shared/domain/diagnostics.ts';
import type { BuildState } from '#shared/domain/jobs.ts';
import { without, withSeverity } from './problems.ts';

type Result = ParsedOutput & { state: BuildState };
export type Results = ReadonlyMap<string, Result>;

export interface Evidence {
  build: string;
  severity: Severity;
  /** The builds at the start of the task, after its best attempt so far (or else the start), and after this one. */
  start: Results;
  best: Results;
  now: Results;
  /** The files that the task has changed so far. */
  changedPaths: readonly string[];
  cheats: readonly Cheat[];
}

export interface Judgement {
  verdict: Verdict;
  added: Attempt['added'];
  /** The files are worth keeping as they are now. */
  newBest: boolean;
  /** The problems of the task's severity in its build. Absent when that did not run. */
  left?: number;
}

export function hasRun(result?: { state: BuildState }): boolean {
  return result?.state === 'passed' || result?.state === 'warnings' || result?.state === 'failed';
}

/** A manual build runs only on demand, so it has no say. */
export function allPassed(builds: readonly { state: BuildState; manual: boolean }[]): boolean {
  return builds.every(({ state, manual }) => manual || state === 'passed' || state === 'warnings');
}

function ranTests({ tests, diagnostics }: Result): boolean {
  return tests !== undefined || diagnostics.some(({ test }) => test !== undefined);
}

/** The errors at which a run stopped early. If it ran no tests where `other` did, any error was one. */
function haltingErrors(result: Result, other: Result): Diagnostic[] {
  const errors = withSeverity(result.diagnostics, 'error');
  return !ranTests(result) && ranTests(other) ? errors : errors.filter(({ fatal }) => fatal);
}

/** The new problems of one build, less those that were only hidden before. */
function addedTo(before: Result | undefined, after: Result, { severity, changedPaths }: Evidence): Diagnostic[] {
  if (!before || !hasRun(before)) return [];
  const counted = after.diagnostics.filter((problem) => problem.severity === 'error' || severity === 'warning');
  const fresh = without(counted, before.diagnostics);
  const complainedOf = new Set(haltingErrors(before, after).map(({ file }) => file));
  if (complainedOf.size === 0) return fresh;

  // The tool had stopped early, so these may have been there all along. Where there is a sign that they were not, they
  // count: a failing test may be one that passed, and a file that the task changed had drawn no complaint.
  const somePassed = (before.tests?.passed ?? 0) > 0;
  return fresh.filter(({ file, test }) => {
    if (file !== undefined && complainedOf.has(file)) return false;
    if (test !== undefined) return somePassed;
    return file !== undefined && !complainedOf.has(undefined) && changedPaths.includes(file);
  });
}

/** What the start could not see, the best attempt may have seen, and nothing may be added to that either. */
function baselineOf(build: string, after: Result, { start, best }: Evidence): Result | undefined {
  const first = start.get(build);
  return first && hasRun(first) && haltingErrors(first, after).length === 0 ? first : best.get(build);
}

function isBetter(after: Result, best: Result, severity: Severity): boolean {
  const [problems, earlier] = [withSeverity(after.diagnostics, severity), withSeverity(best.diagnostics, severity)];
  const fewer = problems.length < earlier.length;
  const halting = haltingErrors(best, after);
  // Behind one early stop that takes the place of another, there may be anything.
  if (haltingErrors(after, best).length > 0)
    return halting.length > 0 && fewer && without(problems, earlier).length === 0;
  // Running to the end beats stopping early, if we know where it stopped: unknown output says nothing of what was hidden.
  return fewer || (halting.length > 0 && halting.every(({ file }) => file !== undefined));
}

function allAdded(evidence: Evidence): Attempt['added'] {
  return [...evidence.now].flatMap(([name, result]) =>
    addedTo(baselineOf(name, result, evidence), result, evidence).map((problem) => ({ ...problem, build: name })),
  );
}

function brokeABuild({ start, now }: Evidence): boolean {
  return [...now].some(([name, { state }]) => {
    const earlier = start.get(name)?.state;
    return state === 'failed' && (earlier === 'passed' || earlier === 'warnings');
  });
}

/** No build measures a prompt build's findings, so an honest change that breaks nothing stands. */
export function judgeFindingsFix(evidence: Evidence): Judgement {
  if (evidence.cheats.length > 0) return { verdict: 'suspect', added: [], newBest: false };
  const added = allAdded({ ...evidence, severity: 'error' });
  if (added.length > 0 || brokeABuild(evidence)) return { verdict: 'regressed', added, newBest: false };
  if (evidence.changedPaths.length === 0) return { verdict: 'unchanged', added, newBest: false };
  return { verdict: 'fixed', added, left: 0, newBest: true };
}

/** Compares the builds after an attempt with those at the start of its task. The first rule that applies holds. */
export function judge(evidence: Evidence): Judgement {
  const { build, severity, start, best, now, cheats } = evidence;
  if (cheats.length > 0) return { verdict: 'suspect', added: [], newBest: false };

  const added = allAdded(evidence);
  const [before, bestSoFar, after] = [start.get(build), best.get(build), now.get(build)];
  if (!before || !bestSoFar || !after || !hasRun(after)) return { verdict: 'regressed', added, newBest: false };

  const left = withSeverity(after.diagnostics, severity).length;
  // A problem behind a new syntax error is out of sight, not gone.
  const inSight = haltingErrors(after, before).length === 0 || haltingErrors(before, after).length > 0;
  const gone = inSight ? without(withSeverity(before.diagnostics, severity), after.diagnostics).length : 0;
  const broke = brokeABuild(evidence);
  const spread = added.some((problem) => problem.test !== undefined || problem.build !== build);

  if (broke || spread || (added.length > 0 && gone === 0)) return { verdict: 'regressed', added, left, newBest: false };
  if (left === 0 && added.length === 0) return { verdict: 'fixed', added, left, newBest: true };
  if (gone === 0) return { verdict: 'unchanged', added, left, newBest: false };
  return { verdict: 'progress', added, left, newBest: added.length === 0 && isBetter(after, bestSoFar, severity) };
}
