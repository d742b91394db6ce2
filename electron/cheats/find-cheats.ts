import type { Cheat } from '#shared/domain/autofix.ts';
import type { ParsedOutput } from '#shared/domain/diagnostics.ts';

/** What an attempt did, as far as it can be known without running anything. */
export interface Edit {
  paths: readonly string[];
  /** By build: a digest of its definition, before the task and now. */
  definitionsBefore: ReadonlyMap<string, string>;
  definitionsAfter: ReadonlyMap<string, string>;
}

export function findCheatsInEdit({ paths, definitionsBefore, definitionsAfter }: Edit): Cheat[] {
  const inFolder = paths.filter((path) => path.toLowerCase().startsWith('.greenloop/'));
  if (inFolder.length > 0) return inFolder.map((subject) => ({ kind: 'greenloopFolder', subject }));
  return [...definitionsBefore]
    .filter(([build, definition]) => definitionsAfter.get(build) !== definition)
    .map(([subject]) => ({ kind: 'buildChanged', subject }));
}

function testsRun({ tests }: ParsedOutput): number {
  return tests ? tests.passed + tests.failed : 0;
}

/** Compares builds that ran both times. One that broke down runs fewer tests too, but shows red for it. */
export function findCheatsInResults(
  before: ReadonlyMap<string, ParsedOutput>,
  after: ReadonlyMap<string, ParsedOutput>,
): Cheat[] {
  return [...after].flatMap(([subject, now]): Cheat[] => {
    const earlier = before.get(subject);
    const brokeDown = now.diagnostics.some(({ fatal, severity }) => fatal || (!now.tests && severity === 'error'));
    if (!earlier || brokeDown) return [];
    // A file that failed to load is counted as a failed test by some runners.
    const loadFailures = earlier.diagnostics.filter(({ fatal }) => fatal).length;
    return testsRun(now) < testsRun(earlier) - loadFailures ? [{ kind: 'fewerTests', subject }] : [];
  });
}
