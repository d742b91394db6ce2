import type { TestCounts } from '#shared/domain/diagnostics.ts';
import type { Problem } from './problem.ts';
import type { Folder } from './project-paths.ts';

/** Gets every line after the one that opened it, and no other parser does, until it refuses one with false. */
export type Reader = (line: string) => boolean;

/** A kind of line that a family knows. */
export interface LineForm {
  /** Starts with `^` and has no flags, since all are joined into one test that most lines fail at once. */
  pattern: RegExp;
  /** Stands in for `pattern` in that test when `pattern` would have to scan the line. Shared hints run once. */
  hint?: RegExp;
  /** False leaves the line to the other forms; a reader takes the lines that follow. */
  read(match: RegExpExecArray): Reader | boolean;
}

/** What a family can see of the log, and do with it. */
export interface Log {
  /** The line before this one. */
  previous(): string;
  report(problem: Problem): Problem;
  /** Withdraws the crash that came last, if no other problem has come since, for a test runner to report as its own. */
  takeCrash(): Problem | undefined;
  /** Adds a finished run to the counts, and withdraws what other families took for problems in its tests' prints. */
  finishTests(counts: TestCounts | undefined): void;
  /** From here to `finishTests`, the output is a test run's. Only the first call counts. */
  startTests(): void;
  /** A new command starts: a test run that never finished is over. */
  startCommand(): void;
  /** A watcher starts over: all that this output has said so far is stale. */
  restart(): void;
  /** Whether a printed path is the project's own file. */
  isOwn(file: string): boolean;
  /** A printed path, made absolute. */
  absolute(file: string): string;
  folder(): Folder;
  setFolder(folder: Folder): void;
}

/** The parser of one family of tools. It is called once for each output, and keeps its state in its closure. */
export type Family = (log: Log) => LineForm[];

/** `a.c:1`, `a.ts(1,`, `Makefile:1` */
export const HAS_POSITION = /\.[A-Za-z][\w+]{0,11}(?::[\d[]|\(\d)|file:\d/;
export const HAS_SEVERITY =
  /: (?:fatal )?(?:[Ee]rror|[Ww]arning|note: |undefined reference|multiple definition|\*\*\*)/;

/** For a form whose line says all there is to say. */
export function just(action: (match: RegExpExecArray) => unknown): LineForm['read'] {
  return (match) => {
    action(match);
    return true;
  };
}

export function indentOf(line: string): number {
  return line.length - line.trimStart().length;
}

/** The sum of the numbers before the given words, in a summary such as "3 failed, 1 passed". */
export function countOf(summary: string, ...words: string[]): number {
  let sum = 0;
  for (const [, count, word = ''] of summary.matchAll(/\b(\d{1,9}) ([a-z]+)/g))
    if (words.includes(word)) sum += Number(count);
  return sum;
}
