import type { Severity } from '#shared/domain/diagnostics.ts';

/** One line of a problem. Fields are group numbers of `regexp`, which is matched by RE2. */
export interface ProblemPattern {
  regexp: string;
  file?: number;
  /** `line`, `line,column` or `line,column,endLine,endColumn`. */
  location?: number;
  line?: number;
  column?: number;
  severity?: number;
  code?: number;
  message?: number;
  /** On the last pattern only: each further line that matches is another problem. */
  loop?: boolean;
}

/** A problem matcher as `.vscode/tasks.json` describes it. Its patterns match consecutive lines. */
export interface ProblemMatcher {
  patterns: ProblemPattern[];
  /** When no group gives one. */
  severity: Severity;
  /** What relative file names start from, itself relative to the project root. Absent: the job's folder. */
  base?: string;
}
