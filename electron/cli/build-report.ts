import { MOST_DIAGNOSTICS } from '#shared/domain/diagnostics.ts';
import type { BuildState, BuildView } from '#shared/domain/jobs.ts';
import type { BuildReport } from '../app/calls/call.ts';
import { type Colour, count, print, printDiagnostics, progress } from './output.ts';

const MARKS: Partial<Record<BuildState, [string, Colour]>> = {
  passed: ['✓', 'green'],
  warnings: ['!', 'yellow'],
  failed: ['✗', 'red'],
  blocked: ['○', 'dim'],
};

function summaryOf({ state, run }: BuildView): string {
  if (state === 'blocked' || !run) return state;
  const { errors, warnings, tests, durationMs = 0 } = run;
  return [
    errors > 0 && count(errors, 'error'),
    warnings > 0 && count(warnings, 'warning'),
    errors + warnings >= MOST_DIAGNOSTICS && 'the list is cut',
    tests && `${tests.passed} of ${count(tests.passed + tests.failed, 'test')} passed`,
    `${(durationMs / 1000).toFixed(1)} s`,
  ]
    .filter(Boolean)
    .join(', ');
}

/** Prints a line whenever a build has a new result. */
export function buildPrinter(): (views: readonly BuildView[]) => void {
  const printed = new Map<string, string>();
  return (views) => {
    for (const view of views) {
      const result = `${view.state} ${view.run?.id}`;
      const mark = MARKS[view.state];
      if (!mark || printed.get(view.name) === result) continue;
      printed.set(view.name, result);
      progress(`${mark[0]} ${view.name}  ${summaryOf(view)}`, mark[1]);
    }
  };
}

export function printBuildReport({ status, builds }: BuildReport): void {
  // A problem with no file would not say whose it is.
  for (const { name, diagnostics } of builds) {
    printDiagnostics(diagnostics.map((problem) => ({ ...problem, file: problem.file ?? `[${name}]` })));
  }
  const named = (...states: BuildState[]): string =>
    builds.flatMap(({ name, state }) => (states.includes(state) ? name : [])).join(', ');
  const unfinished = named('idle', 'queued', 'running', 'blocked');
  const cause = named('failed') || (unfinished && `no result from ${unfinished}`);
  print(status === 'green' ? 'Green.' : `Red${cause && `: ${cause}`}.`);
}
