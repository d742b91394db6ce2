import type { Attempt, Cheat, Verdict } from '#shared/domain/autofix.ts';
import type { Diagnostic, ParsedOutput, Severity } from '#shared/domain/diagnostics.ts';
import type { BuildState } from '#shared/domain/jobs.ts';
import { without, withSeverity } from './problems.ts';

export type Results = ReadonlyMap<string, ParsedOutput & { state: BuildState }>;

export interface Evidence {
  build: string;
  severity: Severity;
  /** The builds at the start of the task, and after this attempt. */
  start: Results;
  now: Results;
  /** The files that the task has changed so far. */
  changedPaths: readonly string[];
  cheats: readonly Cheat[];
}

/** How far a build is from done. One that stopped early may hide any number of problems. */
export interface Standing {
  halted: boolean;
  problems: number;
}

export interface Judgement {
  verdict: Verdict;
  added: Attempt['added'];
  /** Absent when the task's build did not run. */
  standing?: Standing;
}

export function hasRun(result?: { state: BuildState }): boolean {
  return result?.state === 'passed' || result?.state === 'warnings' || result?.state === 'failed';
}

function isHalted(diagnostics: readonly Diagnostic[]): boolean {
  return diagnostics.some(({ fatal, severity }) => fatal && severity === 'error');
}

export function standingOf(diagnostics: readonly Diagnostic[], severity: Severity): Standing {
  return { halted: isHalted(diagnostics), problems: withSeverity(diagnostics, severity).length };
}

export function isBetter(standing: Standing, best: Standing): boolean {
  return standing.halted === best.halted ? standing.problems < best.problems : best.halted;
}

/** The new problems of one build, less those that were only hidden at the start. */
function addedTo(build: string, { start, now, severity, changedPaths }: Evidence): Diagnostic[] {
  const before = start.get(build);
  if (!before || !hasRun(before)) return [];
  const counted = (now.get(build)?.diagnostics ?? []).filter(
    (problem) => problem.severity === 'error' || severity === 'warning',
  );
  const fresh = without(counted, before.diagnostics);
  if (!isHalted(before.diagnostics)) return fresh;

  // The tool had stopped early, so these may have been there all along: but not in a file that the task changed
  // although the tool had no complaint about it.
  const halting = before.diagnostics.filter(({ fatal }) => fatal);
  if (halting.some(({ file }) => file === undefined)) return [];
  const complainedOf = new Set(halting.map(({ file }) => file));
  return fresh.filter(
    ({ file, test }) => !test && file !== undefined && changedPaths.includes(file) && !complainedOf.has(file),
  );
}

/** Compares the builds after an attempt with those at the start of its task. The first rule that applies holds. */
export function judge(evidence: Evidence): Judgement {
  const { build, severity, start, now, cheats } = evidence;
  if (cheats.length > 0) return { verdict: 'suspect', added: [] };

  const added = [...now.keys()].flatMap((name) =>
    addedTo(name, evidence).map((problem) => ({ ...problem, build: name })),
  );
  const before = start.get(build)?.diagnostics ?? [];
  const after = now.get(build);
  const standing = after && hasRun(after) ? standingOf(after.diagnostics, severity) : undefined;
  // A problem behind a new syntax error is out of sight, not gone.
  const inSight = after && standing && (!standing.halted || isHalted(before));
  const gone = inSight ? without(withSeverity(before, severity), after.diagnostics).length : 0;

  const broke = [...now].some(([name, { state }]) => {
    const earlier = start.get(name)?.state;
    return state === 'failed' && (earlier === 'passed' || earlier === 'warnings');
  });
  const spread = added.some((problem) => problem.test !== undefined || problem.build !== build);
  if (broke || spread || (added.length > 0 && gone === 0)) return { verdict: 'regressed', added, standing };
  if (standing?.problems === 0 && added.length === 0) return { verdict: 'fixed', added, standing };
  return { verdict: gone > 0 ? 'progress' : 'unchanged', added, standing };
}
