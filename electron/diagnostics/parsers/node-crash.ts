import { type Family, type Log, type Reader } from '../family.ts';
import { append, type Place, type Problem, place } from '../problem.ts';
import { isFrame, placeByFrames } from './javascript-stack.ts';

const ERROR_HEAD = /^(?:Uncaught )?\[?(?:[A-Z][\w$]{0,60})?(?:Error|Exception)(?: \[[\w-]+\])?(?::|$)/;
/** How far a message may run before its stack, or a stack before the closing line. */
const LONGEST_PART = 60;

/** The file that a failed import names as its importer, when no frame is the project's. */
function importer(log: Log, line: string): Place | undefined {
  const file = / imported from (.+)$/.exec(line)?.[1];
  return file !== undefined && log.isOwn(file) ? { file } : undefined;
}

/** Uncaught exceptions in Node.js. A stack that the program merely printed counts only when nothing else explains a failure. */
export const nodeCrash: Family = (log) => {
  /** The `file:line` above the source line and its caret. */
  let thrownAt: Place | undefined;
  let last: Problem | undefined;

  function readError(head: string, origin: Place | undefined): Reader {
    const problem = log.report({
      severity: 'error',
      message: head,
      fatal: true,
      doubt: origin ? 'last-resort' : 'dismissed',
    });
    const own = origin?.file !== undefined && log.isOwn(origin.file) ? origin : undefined;
    Object.assign(problem, own ?? importer(log, head));
    // A syntax error's stack is that of whoever loaded the file.
    const onFrame = own && head.startsWith('SyntaxError') ? undefined : placeByFrames(log, problem);
    if (origin) last = problem;
    let frames = 0;
    let lines = 0;
    return (line) => {
      if (isFrame(line)) {
        frames++;
        onFrame?.(line);
        if (problem.doubt === 'dismissed') problem.doubt = 'last-resort';
        last = problem;
        return true;
      }
      if (++lines > LONGEST_PART || line.startsWith('Node.js v')) return false;
      if (frames > 0) return /^(?: {2}|\}$|Emitted 'error' event)/.test(line);
      // Until a frame shows that this is a stack, the lines may be another tool's.
      if (!origin && !/^(?:Require stack:|- |\s)/.test(line)) return false;
      append(problem, line);
      return true;
    };
  }

  return [
    {
      pattern: /^((?:file:\/\/|node:|\/|[A-Za-z]:\\|\\\\)[^:]*(?::[\\/][^:]*)?|\[eval\]|<anonymous_script>):(\d+)$/,
      read([, file, line]) {
        let lines = 0;
        let body: Reader | undefined;
        thrownAt = undefined;
        return (next) => {
          if (body) return body(next);
          if (thrownAt && next !== '') body = readError(next, thrownAt);
          else if (/^\s*\^+$/.test(next) || (next === '' && lines > 0)) thrownAt ??= place(file, line);
          // A TypeScript file is quoted with the lines around the fault.
          return thrownAt !== undefined || ++lines <= (file?.endsWith('ts') ? 6 : 1);
        };
      },
    },
    { pattern: ERROR_HEAD, read: ({ input }) => readError(input, undefined) },
    {
      pattern: /^Node\.js v\d+\.\d+\.\d+$/,
      read() {
        if (last) last.doubt = 'unless-failed';
        last = undefined;
        return true;
      },
    },
  ];
};
