import type { Diagnostic, Severity } from '#shared/domain/diagnostics.ts';
import { testRank } from '../cheats/languages.ts';
import { digest } from '../platform/content-hash.ts';

/** What differs between two runs that fail for the same reason: times, addresses and line numbers. */
const INCIDENTAL = [
  /\b\d{4}-\d\d-\d\dT[\d_:.]+Z?/g,
  /\b\d+(?:\.\d+)?\s?(?:ms|[µun]s|s|secs?|seconds?)\b/g,
  /\b0x[\da-f]{6,}/gi,
  /(?::\d+){1,2}\b/g,
  /\(\d+,\d+\)/g,
  /\b(?:line|pid|process) \d+/gi,
  /^ *\d+ \|/gm,
];

const NAMED_AS_TEST = 2;

/** The scheduler asks again at every event, and a build can have thousands of problems. */
const identities = new WeakMap<Diagnostic, string>();

export function withoutIncidentals(text: string): string {
  return INCIDENTAL.reduce((rest, pattern) => rest.replace(pattern, ''), text).replace(/\s+/g, ' ');
}

/** A problem is known by its content, never by its position. */
export function identityOf(diagnostic: Diagnostic): string {
  const known = identities.get(diagnostic);
  if (known !== undefined) return known;
  const { file, test, code, message, unparsed } = diagnostic;
  // Continuation lines quote the source, which moves with every edit. Unparsed output has nothing else to go by.
  const text = unparsed ? message : (message.split('\n', 1)[0] ?? '');
  // A test's file is where it failed, which moves between the test and the code under it.
  const identity = JSON.stringify(test === undefined ? [file, code, withoutIncidentals(text)] : [test]);
  identities.set(diagnostic, identity);
  return identity;
}

export function withSeverity(diagnostics: readonly Diagnostic[], severity: Severity): Diagnostic[] {
  return diagnostics.filter((diagnostic) => diagnostic.severity === severity);
}

/** The file that holds a failing test, unless it failed in the code under it or in a helper. */
function homeOf({ test, file }: Diagnostic): string | undefined {
  return test !== undefined && file !== undefined && testRank(file) === NAMED_AS_TEST ? file : undefined;
}

/** Those of `problems` that `others` do not account for. Equal problems are counted. */
export function without(problems: readonly Diagnostic[], others: readonly Diagnostic[]): Diagnostic[] {
  const unmatched = Map.groupBy(others, identityOf);
  const lacks = (problem: Diagnostic, fits: (other: Diagnostic) => boolean): boolean => {
    const alike = unmatched.get(identityOf(problem)) ?? [];
    const index = alike.findLastIndex(fits);
    if (index >= 0) alike.splice(index, 1);
    return index < 0;
  };
  // Two test files may each have a test of one name.
  return problems
    .filter((problem) => lacks(problem, (other) => homeOf(other) === homeOf(problem)))
    .filter((problem) => lacks(problem, (other) => !homeOf(other) || !homeOf(problem)));
}

/** The problems of one build that autofix leaves alone, by identity: the user's new tests, and old warnings. */
export type SetAside = Record<Severity, readonly string[]>;

export function withoutSetAside(problems: readonly Diagnostic[], aside: SetAside | undefined): Diagnostic[] {
  const unmatched = {
    error: Map.groupBy(aside?.error ?? [], String),
    warning: Map.groupBy(aside?.warning ?? [], String),
  };
  return problems.filter((problem) => unmatched[problem.severity].get(identityOf(problem))?.pop() === undefined);
}

/**
 * Two names for a task, so that it is not tried twice: by its problems, and by the files that gave them. The second
 * catches a build whose output differs from run to run.
 */
export function taskKeys(build: string, inputs: string, problems: readonly Diagnostic[]): string[] {
  const severity = problems[0]?.severity;
  return [digest([build, severity, problems.map(identityOf).sort()]), digest([build, severity, inputs])];
}
