import { type Family, HAS_POSITION, type Log, type Reader } from '../family.ts';
import { append, type Problem, place } from '../problem.ts';

const FRAME = /^ {2}File "(.+)", line (\d+)(?:, in (.+))?$/;
const EXCEPTION = /^[A-Za-z_][\w.<>]*(?::|$)/;
const NOT_A_MESSAGE = /^(?:$|[-=*.[>]|npm |g?make|Traceback |(?:ok|FAIL|ERROR)\b| {2}File "| {2}\+ Exception Group)/;
const CHAINED = /^(?:During handling of the above exception|The above exception was the direct cause)/;

/** Whether the line is a frame. The problem moves to each one in the project, and so ends at the innermost. */
export function followFrame(log: Log, problem: Problem, line: string): boolean {
  const [, file, row] = FRAME.exec(line) ?? [];
  if (file !== undefined && log.isOwn(file)) Object.assign(problem, place(file, row));
  return file !== undefined;
}

/** Python's uncaught exceptions, syntax errors and warnings. */
export const pythonTraceback: Family = (log) => {
  let last: Problem | undefined;

  /** `margin` is what stands before each line of an exception group. */
  function readTraceback(firstFrame: string | undefined, margin: RegExp | undefined): Reader {
    const problem: Problem = { severity: 'error', message: '', fatal: true, doubt: 'last-resort' };
    let frames = 0;
    let lines = 0;
    const read: Reader = (raw) => {
      const line = margin ? raw.replace(margin, '') : raw;
      if (problem.message !== '') {
        if (margin) return /^ +[|+]/.test(raw);
        // A message may have more lines, but a program that goes on prints more of its own.
        if (problem.doubt === 'last-resort' && !line.startsWith(' ')) return false;
        if (++lines > 20 || NOT_A_MESSAGE.test(line) || HAS_POSITION.test(line)) return false;
        append(problem, line);
        return true;
      }
      if (followFrame(log, problem, line)) {
        // Only an exception that reached the top of the program ended it.
        if (frames++ === 0 && /, in (?:<module>|_run_module_as_main)$|\d$/.test(line)) problem.doubt = 'unless-failed';
        return true;
      }
      if (line.startsWith(' ') || line === '') return ++lines < 10_000;
      if (!EXCEPTION.test(line)) return false;
      lines = 0;
      // A program ends only once, so it had handled the one before.
      if (firstFrame === undefined && last?.doubt === 'unless-failed') last.doubt = 'last-resort';
      last = log.report(Object.assign(problem, { message: line }));
      return true;
    };
    if (firstFrame !== undefined) read(firstFrame);
    return read;
  }

  return [
    { pattern: /^Traceback \(most recent call last\):$/, read: () => readTraceback(undefined, undefined) },
    { pattern: /^ {2}\+ Exception Group Traceback /, read: () => readTraceback(undefined, /^ {2}\| /) },
    { pattern: FRAME, read: ({ input }) => readTraceback(input, undefined) },
    {
      pattern: CHAINED,
      read() {
        if (last) last.doubt = 'dismissed';
        return true;
      },
    },
    {
      pattern: /^((?:[A-Za-z]:)?[^\s:][^:]*\.py):(\d+): (\w*Warning): (.*)/,
      hint: HAS_POSITION,
      read([, file, line, code, message = '']) {
        log.report({ severity: 'warning', ...place(file, line), code, message });
        return true;
      },
    },
  ];
};
