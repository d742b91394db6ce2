export type Severity = 'error' | 'warning';

export interface Diagnostic {
  severity: Severity;
  /** Relative to the project root, with forward slashes. Absolute only when outside the project. */
  file?: string;
  line?: number;
  column?: number;
  code?: string;
  /** With its continuation lines. */
  message: string;
  /** The full name of the failing test, its suites joined by " > ". */
  test?: string;
  /** The tool stopped here (a syntax, load or link error, a crash), so more problems may lie behind it. */
  fatal?: true;
  /** Nothing in the output was recognised: `message` is its end. */
  unparsed?: true;
}

export interface TestCounts {
  passed: number;
  failed: number;
  skipped: number;
}

/** A run keeps no more than this, errors first. One that has this many may have had more. */
export const MOST_DIAGNOSTICS = 10_000;

export interface ParsedOutput {
  diagnostics: Diagnostic[];
  tests?: TestCounts;
}

export function errorsFirst(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  return diagnostics.toSorted((a, b) => Number(b.severity === 'error') - Number(a.severity === 'error'));
}

/** `src/cart.ts:2:7`, with as much of it as is known. */
export function formatLocation({ file, line, column }: Diagnostic): string {
  if (file === undefined) return '';
  if (line === undefined) return file;
  return column === undefined ? `${file}:${line}` : `${file}:${line}:${column}`;
}

/** One problem as a compiler would print it. */
export function formatDiagnostic(diagnostic: Diagnostic): string {
  const { severity, code, test } = diagnostic;
  const message = test === undefined ? diagnostic.message : diagnostic.message.replace(`${test}: `, '');
  const label = [severity, code, test === undefined ? undefined : `in test "${test}"`].filter(Boolean).join(' ');
  return [formatLocation(diagnostic), label, message].filter(Boolean).join(': ');
}
