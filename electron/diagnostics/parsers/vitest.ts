import { countOf, type Family, just, type Reader } from '../family.ts';
import { append, type Problem, place } from '../problem.ts';
import { isCodeFrame, isFrame } from './javascript-stack.ts';
import { packageFolders } from './task-runners.ts';

const FAIL = /^ FAIL {2}(?:\|([^|]+)\| | (\S[^>]*?) {2})?(\S.*)/;
const RULER = /^⎯{1,400}(?:\[\d+\/\d+\]⎯*| .+ ⎯+)?$/;
const FRAME = /^ ❯ (.+):(\d+):(\d+)$/;
const DRAWING = /^ *(?:\d+ )?[╭│─]/;
const SUMMARY = /^ {6}Tests {2}(\d.*\(\d+\)|no tests)$/;

export const vitest: Family = (log) => {
  let root = log.folder();
  /** The last heading under "Failed Tests"; undefined outside that list. */
  let lastTest: string | undefined;

  /** A frame is `name file` or `file`, and both may hold spaces. */
  function frameFile(text: string, testFile: string | undefined): string {
    if (testFile !== undefined && (text === testFile || text.endsWith(` ${testFile}`))) return testFile;
    const top = testFile?.split('/', 1)[0];
    if (top !== undefined && text.startsWith(`${top}/`)) return text;
    return text.replace(/^(?:new |async )?[^\s/\\]+ (?:\[as \S+\] )?(?=\S)/, '');
  }

  function start([, piped, project = piped, heading = '']: RegExpExecArray): Problem {
    const [first = '', ...names] = heading.split(' > ');
    const file = first.replace(/ \[ .* \]$/, '');
    const test = names.length > 0 ? names.join(' > ') : undefined;
    // A project's paths start from its own folder, which the output does not name.
    log.setFolder(project === undefined ? root : { ...root, guesses: packageFolders(project, root.path) });
    return log.report({ severity: 'error', file, test, message: '', fatal: test === undefined });
  }

  /** Tests that failed with the same error are listed together, above it. */
  function readFailure(first: Problem): Reader {
    const group = [first];
    let state: 'headings' | 'message' | 'stack' = 'headings';
    let placed = false;
    const locate = (file: string, line?: string, column?: string): void => {
      if (placed || !log.isOwn(file)) return;
      for (const problem of group) Object.assign(problem, place(file, line, column));
      placed = true;
    };
    return (line) => {
      const heading = FAIL.exec(line) ?? undefined;
      if (heading !== undefined && state === 'headings') return group.push(start(heading)) > 0;
      if (heading !== undefined || RULER.test(line) || /^ Test Files {2}/.test(line)) return false;
      if (state === 'headings') state = 'message';
      const [, frame, row, column] = FRAME.exec(line) ?? [];
      const [, source, sourceRow, sourceColumn] = /^ {2}File: (.+?):(\d+):(\d+)$|^$/.exec(line) ?? [];
      const [, boxed, boxedRow, boxedColumn] =
        /^ +╭─\[ ?(.+):(\d+):(\d+) ?\]$/.exec(line) ?? /^(\S.*?):(\d+):(\d+): ERROR: /.exec(line) ?? [];
      if (source !== undefined) locate(source, sourceRow, sourceColumn);
      if (boxed !== undefined) locate(boxed, boxedRow, boxedColumn);
      if (frame !== undefined) {
        state = 'stack';
        locate(frameFile(frame, first.file), row, column);
      } else if (state === 'message' && !isCodeFrame(line) && !isFrame(line) && !DRAWING.test(line)) {
        const { message } = first;
        append(first, line);
        // Only while it grows, or thousands of tests would each be visited for each of thousands of lines.
        if (first.message !== message) for (const problem of group) problem.message = first.message;
      }
      return true;
    };
  }

  return [
    {
      pattern: /^ (RUN|DEV) {2}v\d\S* (.+)/,
      read: just(([, , folder = '']) => {
        root = { path: log.absolute(folder), guesses: [] };
        log.setFolder(root);
        log.startTests();
      }),
    },
    {
      pattern: /^ RERUN {2}/,
      read: just(() => {
        log.restart();
        log.startTests();
      }),
    },
    {
      pattern: /^⎯+ (?:Failed Suites|Failed Tests) \d+ ⎯+$/,
      read: just(() => {
        lastTest = '';
      }),
    },
    {
      pattern: FAIL,
      read(heading) {
        // Jest's line for a file looks the same, but comes under no ruler.
        if (lastTest === undefined) return false;
        const problem = start(heading);
        // One test with several errors, as from `expect.soft`, is listed once for each.
        if (heading.input === lastTest && problem.test !== undefined) problem.doubt = 'dismissed';
        lastTest = heading.input;
        return readFailure(problem);
      },
    },
    {
      pattern: /^⎯+ (Unhandled (?:Rejection|Error)|Uncaught Exception|(?:Startup|Collect|Source) Error) ⎯+$/,
      read: ([, kind = '']) =>
        readFailure(log.report({ severity: 'error', message: '', fatal: !kind.startsWith('Un') })),
    },
    {
      // The live summary has one space after "Tests".
      pattern: SUMMARY,
      read: just(([, summary = '']) => {
        lastTest = undefined;
        log.finishTests({
          passed: countOf(summary, 'passed', 'expected'),
          failed: countOf(summary, 'failed'),
          skipped: countOf(summary, 'skipped', 'todo'),
        });
      }),
    },
  ];
};
