import { countOf, type Family, indentOf, just, type Reader } from '../family.ts';
import { append, type Problem, place } from '../problem.ts';
import { isCodeFrame, isFrame, placeByFrames } from './javascript-stack.ts';

const BULLET = /^ {2}● (.+)/;
const NOT_A_TEST =
  /^(?:Console|Cannot log after tests are done.*|process\.exit called.*|(?:Validation|Deprecation) Warning:?)$/;

export const jest: Family = (log) => {
  let file: string | undefined;
  let lastTest: string | undefined;
  let repeating = false;

  /** Everything under a bullet is indented by four or more. */
  const skipBody: Reader = (line) => line === '' || indentOf(line) >= 4;

  /** Babel and ts-jest say in the message where a file that does not compile is at fault. */
  function placeSyntaxError(problem: Problem, line: string): boolean {
    const babel = /^ +SyntaxError: (.+?): .*\((\d+):(\d+)\):?$/.exec(line);
    const typed = /^ +(\S.*?):(\d+):(\d+) - error (TS\d+): /.exec(line);
    const [, path, row, column, code] = babel ?? typed ?? /^ {4}((?:\/|[A-Za-z]:\\).+):(\d+)$/.exec(line) ?? [];
    if (path === undefined || !log.isOwn(path)) return false;
    Object.assign(problem, place(path, row, column), { code });
    return true;
  }

  function readFailure(problem: Problem): Reader {
    const onFrame = placeByFrames(log, problem);
    let inMessage = true;
    let placed = false;
    return (line) => {
      if (!skipBody(line)) return false;
      if (problem.test === undefined) placed ||= placeSyntaxError(problem, line);
      if (isFrame(line)) {
        inMessage = false;
        if (!placed) onFrame(line);
      } else if (inMessage && !isCodeFrame(line) && !isAdvice(line)) append(problem, line.slice(4));
      return true;
    };
  }

  return [
    {
      pattern: /^ ?(PASS|FAIL) {1,2}(\S.*?\.[cm]?[jt]sx?)(?: \(\d[^()]*\))?$/,
      read: just(([, , path = '']) => {
        log.startTests();
        // A project's display name may stand before the path.
        file = path.replace(/^ ?[^\s/\\]+ +(?=\S*[\\/])(?=[\w.@-]+[\\/])/, '');
        lastTest = undefined;
      }),
    },
    {
      pattern: /^ {2}console\.(?:log|info|warn|error|debug|trace)$/,
      read: () => skipBody,
    },
    {
      pattern: /^Summary of all failing tests$/,
      read: just(() => {
        repeating = true;
      }),
    },
    {
      pattern: BULLET,
      read([, title = '']) {
        if (file === undefined) return false;
        // A test that fails in a hook as well is listed twice.
        if (repeating || NOT_A_TEST.test(title) || title === lastTest) return skipBody;
        if (title === 'Test suite failed to run') {
          return readFailure(log.report({ severity: 'error', file, message: '', fatal: true }));
        }
        lastTest = title;
        return readFailure(
          log.report({ severity: 'error', file, test: title.replaceAll(' › ', ' > '), title, message: '' }),
        );
      },
    },
    {
      pattern: /^Tests: {2,}(\d.* total)$/,
      read: just(([, summary = '']) => {
        file = undefined;
        repeating = false;
        log.finishTests({
          passed: countOf(summary, 'passed'),
          failed: countOf(summary, 'failed'),
          skipped: countOf(summary, 'skipped', 'todo'),
        });
      }),
    },
    {
      pattern: /^[Jj]est: (.*coverage threshold.*|Coverage for .*threshold.*)/,
      read: just(([, message = '']) => log.report({ severity: 'error', message })),
    },
  ];
};

/** The page of general advice that Jest puts before a syntax error. */
function isAdvice(line: string): boolean {
  return /^ {4}(?: • |Jest failed to parse|Out of the box|By default "node_m|Here's what|You'll find more|For information about|https:\/\/jestjs|Details:$)/.test(
    line,
  );
}
