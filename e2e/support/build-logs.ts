import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import type { Diagnostic, Severity, TestCounts } from '#shared/domain/diagnostics.ts';

export interface ExpectedDiagnostic {
  severity: Severity;
  contains: string;
  file?: string;
  line?: number;
  code?: string;
  fatal?: boolean;
}

/** A real tool's output with its known answer, from `e2e/build-logs`. */
export interface BuildLog {
  name: string;
  output: string;
  root: string;
  exitCode: number;
  diagnostics: ExpectedDiagnostic[];
  tests?: TestCounts;
}

export function readBuildLogs(folder: string = path.join(import.meta.dirname, '..', 'build-logs')): BuildLog[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => {
      const read = (file: string): string => readFileSync(path.join(folder, name, file), 'utf8');
      return { ...(JSON.parse(read('expected.json')) as BuildLog), name, output: read('output.log') };
    });
}

function agrees(expected: ExpectedDiagnostic, found: Diagnostic): boolean {
  return (
    found.message.includes(expected.contains) &&
    (['severity', 'file', 'line', 'code'] as const).every((key) => [undefined, found[key]].includes(expected[key])) &&
    [undefined, found.fatal ?? false].includes(expected.fatal)
  );
}

/** Pairs answers with findings one to one, and returns what is left of each. */
export function compareDiagnostics(
  expected: ExpectedDiagnostic[],
  found: Diagnostic[],
): { missed: ExpectedDiagnostic[]; extra: Diagnostic[] } {
  const extra = [...found];
  const missed = expected.filter((answer) => {
    const index = extra.findIndex((diagnostic) => agrees(answer, diagnostic));
    if (index !== -1) extra.splice(index, 1);
    return index === -1;
  });
  return { missed, extra };
}
