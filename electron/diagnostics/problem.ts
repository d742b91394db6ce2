import type { Severity } from '#shared/domain/diagnostics.ts';

export interface Place {
  /** As printed. */
  file?: string;
  line?: number;
  column?: number;
}

/** Text that only looks like a problem is judged at the end, when the exit code and the other problems are known. */
export type Doubt =
  /** An error if the command fails, else a warning. */
  | 'severity'
  /** Counts only if the command fails. */
  | 'unless-failed'
  /** Counts only if the command fails and no surer error explains that. */
  | 'last-resort'
  /** Does not count. */
  | 'dismissed';

/** A diagnostic in the making: a parser reports it at its first line, and fills it in as more lines come. */
export interface Problem extends Place {
  severity: Severity;
  message: string;
  code?: string;
  test?: string;
  /** The test's name as its runner prints it, where that differs from `test`. It opens the message. */
  title?: string;
  fatal?: boolean;
  doubt?: Doubt;
  /** Other readings of `file`, for tools that print only a part of the path. */
  otherFiles?: string[];
  /** When no reading is on disk, the only file of that name below this folder is the one. The name must be plain. */
  searchIn?: string;
}

const LONGEST_MESSAGE = 3000;

/** Adds a line to the message, up to a limit, with no run of empty lines. */
export function append(problem: Pick<Problem, 'message'>, line: string): void {
  const { message } = problem;
  if (message.length >= LONGEST_MESSAGE) return;
  if (line === '' && (message === '' || message.endsWith('\n'))) return;
  const text = line.length > LONGEST_MESSAGE ? `${line.slice(0, LONGEST_MESSAGE)}…` : line;
  problem.message = message === '' ? text.trimStart() : `${message}\n${text}`;
}

function position(digits: string | undefined): number | undefined {
  const value = Number(digits);
  return Number.isSafeInteger(value) && value > 0 ? value : undefined;
}

export function place(file: string | undefined, line?: string, column?: string): Place {
  return { file: file || undefined, line: position(line), column: position(column) };
}

/** Anything milder than an error that a tool still counts as a finding is a warning. */
export function severityOf(word: string | undefined): Severity {
  return word === undefined || /^(?:e|f|×|✖|✘|x$)/i.test(word) ? 'error' : 'warning';
}

/** Moves a code from the end of the message to its own field. */
export function takeCode(problem: Problem, pattern: RegExp): void {
  const match = pattern.exec(problem.message);
  if (match) Object.assign(problem, { code: match[1], message: problem.message.slice(0, match.index).trimEnd() });
}
