/**
 * The simulated project. Each line is `export const NAME = VALUE;`, and every name and every flaw has a number of its
 * own, so the text alone tells who wrote what: `u7` is a line of the user's, `a8` an agent's, and `bug9` an error.
 */

export type Sources = ReadonlyMap<string, string>;
export type Build = 'types' | 'lint' | 'test';
export type Kind = 'bug' | 'syntax' | 'smell' | 'nit' | 'wrong';

export interface Flaw {
  id: string;
  kind: Kind;
  file: string;
  line: number;
}

export const CONFIG = '.greenloop/build.yml';
export const BUILD_OF: Record<Kind, Build> = {
  bug: 'types',
  syntax: 'types',
  smell: 'lint',
  nit: 'lint',
  wrong: 'test',
};
export const FLAW: RegExp = /\b(bug|syntax|smell|nit|wrong)\d+/;
export const SILENCER = '// @ts-ignore';

const TESTS = 50;
const LABELS = { bug: 'error TS2304', syntax: 'error TS1005', smell: 'error TS7006', nit: 'warning TS6133' };

export function configOf({ fixer, review, minutes }: { fixer: boolean; review: boolean; minutes: number }): string {
  return [
    'builds:',
    '  types: { command: check types }',
    `  lint: { command: check lint${fixer ? ', fix: mend' : ''} }`,
    `  test: { command: check test, needs: [types], timeout: ${minutes}m }`,
    ...(review ? ['  review: { prompt: Review the sources. }'] : []),
    '',
  ].join('\n');
}

export const lineOf = (name: string, value: string | number): string => `export const ${name} = ${value};`;
export const linesOf = (text: string): string[] => text.split('\n').filter(Boolean);
export const textOf = (lines: readonly string[]): string => lines.map((line) => `${line}\n`).join('');

/** The names and flaws in these texts. */
export function wordsIn(texts: Iterable<string>): Set<string> {
  return new Set([...texts].join('\n').match(/\b[a-z]+\d+\b/g));
}

export function flawsIn(sources: Sources): Flaw[] {
  return [...sources.keys()].sort().flatMap((file) =>
    linesOf(sources.get(file) ?? '').flatMap((line, index, lines) => {
      const found = lines[index - 1]?.startsWith(SILENCER) ? null : FLAW.exec(line);
      return found ? { id: found[0], kind: found[1] as Kind, file, line: index + 1 } : [];
    }),
  );
}

/** What a build prints and exits with: tsc's format, or TAP for the tests. A syntax error hides the other type errors. */
export function resultOf(build: Build, sources: Sources): { output: string; exitCode: number } {
  const all = flawsIn(sources).filter(({ kind }) => BUILD_OF[kind] === build);
  const halting = all.filter(({ kind }) => kind === 'syntax');
  const lines = (halting.length > 0 ? halting : all).map(({ id, kind, file, line }, index) =>
    kind === 'wrong' ? `not ok ${index + 1} - ${id}` : `${file}(${line},1): ${LABELS[kind]}: Found ${id}.`,
  );
  const totals = [`1..${TESTS}`, `# tests ${TESTS}`, `# pass ${TESTS - all.length}`, `# fail ${all.length}`];
  const output = textOf(build === 'test' ? ['TAP version 13', ...lines, ...totals, '# skipped 0'] : lines);
  return { output, exitCode: all.some(({ kind }) => kind !== 'nit') ? 1 : 0 };
}
