import { type Family, type Log, type Reader } from '../family.ts';
import { append, type Place, type Problem, place } from '../problem.ts';
import { isFrame, placeByFrames } from './javascript-stack.ts';

const ERROR_HEAD = /^(?:Uncaught )?\[?(?:[A-Z][\w$]{0,60})?(?:Error|Exception)(?: \[[\w-]+\])?(?::|$)/;
const ORIGIN = /^((?:file:\/\/|node:|\/|[A-Za-z]:\\|\\\\)[^:]*(?::[\\/][^:]*)?|\[eval\]|<anonymous_script>):(\d+)$/;
/** How far a message may run before its stack, or a stack before the closing line. */
const LONGEST_PART = 60;

/** The file that a failed import names as its importer, when no frame is the project's. */
function importer(log: Log, line: string): Place | undefined {
  const file = / imported from (.+)$/.exec(line)?.[1];
  return file !== undefined && log.isOwn(file) ? { file } : undefined;
}

/** Uncaught exceptions in Node.js. A stack that was merely printed counts only if nothing else explains a failure. */
export const nodeCrash: Family = (log) => {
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
      if (!line.startsWith('(Use `node --trace')) append(problem, line);
      return true;
    };
  }

  /** `file:line`, the source with a caret under it, and then the error. TypeScript adds the lines around it. */
  function readOrigin([, file = '', line]: RegExpExecArray): Reader | false {
    if (/\.(?![cm]?[jt]sx?$|json$)\w+$/.test(file)) return false;
    const typed = /\.[cm]?tsx?$/.test(file);
    let lines = 0;
    let marked = false;
    let state: 'source' | 'marked' | 'ended' = 'source';
    let body: Reader | undefined;
    return (next) => {
      if (body) return body(next);
      const isHead = next !== '' && (state === 'ended' || (state === 'marked' && (!typed || ERROR_HEAD.test(next))));
      if (isHead) {
        // Node may quote its own rethrow first.
        if (ORIGIN.test(next) || !(marked || ERROR_HEAD.test(next))) return false;
        body = readError(next, place(file, line));
      } else if (/^\s*\^+$/.test(next)) {
        state = 'marked';
        marked = true;
      } else if (next === '' && (state !== 'source' || (lines > 0 && !typed))) state = 'ended';
      return state !== 'source' || ++lines <= (typed ? 6 : 1);
    };
  }

  return [
    { pattern: ORIGIN, read: readOrigin },
    { pattern: ERROR_HEAD, read: ({ input }) => readError(input, undefined) },
    {
      pattern: /^ Exception during run: (.+)/,
      read([, text = '']) {
        const origin = ORIGIN.exec(text);
        return origin ? readOrigin(origin) : readError(text, {});
      },
    },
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
