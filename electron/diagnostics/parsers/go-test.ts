import { type Family, indentOf, just, type Reader } from '../family.ts';
import { append, type Problem, place } from '../problem.ts';
import { readGoroutines } from './go.ts';

const RESULT = /^( *)--- (PASS|FAIL|SKIP): (.+) \([\d.]+s\)$/;
const EVENT = /^=== (?:RUN|CONT|NAME|PAUSE) +(.*)/;
const PACKAGE = /^(?:ok {2}|FAIL)\t(\S+)(?:[\t ].*)?$/;
const LOGGED = /^ +(\S.*?\.go):(\d+):(?: (.*))?$/;
const COMPLAINT = /\b(?:want|expect|got\b|error|fail|should|must|mismatch|wrong|unexpected|not\b)|!=/i;
const MOST_REMEMBERED = 10_000;

/** The folders where a package may lie, the likeliest first: the log does not say where its module's name ends. */
function packageFolders(name: string, cwd: string): string[] {
  const parts = name.split('/', 30);
  const named = parts.lastIndexOf(cwd.slice(cwd.lastIndexOf('/') + 1)) + 1;
  const usual = /^(?:github\.com|gitlab\.com|bitbucket\.org|codeberg\.org|golang\.org)\//.test(name)
    ? 3
    : parts[0]?.includes('.')
      ? 2
      : 1;
  const end = named > 1 ? named : usual;
  const likeliest = /^v\d+$/.test(parts[end] ?? '') ? end + 1 : end;
  const starts = [likeliest, ...parts.map((_, index) => index + 1)];
  return starts.map((start) => [...parts.slice(start), ''].join('/'));
}

/** `go test`, whose logs come under a result or, with `-v`, before it. */
export const goTest: Family = (log) => {
  /** The tests of the present package that have logged or failed. */
  const tests = new Map<string, Problem>();
  let failures: Problem[] = [];
  let verbose = false;
  let counts = { passed: 0, failed: 0, skipped: 0 };

  function testNamed(test: string): Problem {
    const problem = tests.get(test) ?? { severity: 'error', test, message: '' };
    if (tests.size < MOST_REMEMBERED) tests.set(test, problem);
    return problem;
  }

  /** `t.Log` and `t.Error` print alike. The failure is taken to be the first that sounds like one, or else the last. */
  function readLogs(test: string, indent: number): Reader {
    return (line) => {
      if (indentOf(line) <= indent || RESULT.test(line)) return false;
      const [, file, row, text = ''] = LOGGED.exec(line) ?? [];
      const problem = testNamed(test);
      if (file !== undefined && indentOf(line) <= indent + 4) {
        if (!COMPLAINT.test(problem.message)) Object.assign(problem, place(file, row));
        append(problem, text);
      } else if (!/^\s+Error Trace:/.test(line)) append(problem, line.trim());
      return true;
    };
  }

  /** For a parent that failed only through its children. */
  function dismiss(parent: Problem): void {
    if (parent.doubt === undefined) counts.failed--;
    parent.doubt = 'dismissed';
  }

  function fail(test: string, indent: number): Reader {
    const problem = log.report(testNamed(test));
    if (failures.length < MOST_REMEMBERED) failures.push(problem);
    counts.failed++;
    const parent = test.includes('/') ? tests.get(test.slice(0, test.lastIndexOf('/'))) : undefined;
    if (parent?.message === '' && failures.includes(parent)) dismiss(parent);
    // With -v and parallel tests, a parent's result may come after its children's.
    if (problem.message === '' && failures.at(-2)?.test?.startsWith(`${test}/`)) dismiss(problem);
    const logs = readLogs(test, indent);
    let panic: Reader | undefined;
    let example = false;
    return (line) => {
      if (panic) return panic(line);
      example = (example || line === 'got:') && !/^(?:---|===|FAIL)/.test(line);
      if (example) append(problem, line);
      if (!line.startsWith('panic: ')) return example || logs(line);
      append(Object.assign(problem, { fatal: true }), line.replace(/ \[recovered.*\]$/, ''));
      panic = readGoroutines(log, problem);
      return true;
    };
  }

  function finishPackage(name: string): void {
    const [first = '', ...others] = packageFolders(name, log.folder().path);
    for (const problem of failures) {
      const { file } = problem;
      if (file === undefined || /[\\/]/.test(file)) continue;
      Object.assign(problem, { file: first + file, otherFiles: others.map((folder) => folder + file) });
    }
    // Without -v, passes are not listed, and a count of the failures alone would seem to fall as they are fixed.
    log.finishTests(verbose ? counts : undefined);
    tests.clear();
    failures = [];
    counts = { passed: 0, failed: 0, skipped: 0 };
    verbose = false;
  }

  return [
    {
      pattern: EVENT,
      read([, test = '']) {
        verbose = true;
        log.startTests();
        const logs = readLogs(test, 0);
        // Whatever else the test prints is its own business.
        return (line) =>
          logs(line) || !(EVENT.test(line) || RESULT.test(line) || /^(?:panic: |fatal error: |FAIL|ok )/.test(line));
      },
    },
    {
      pattern: RESULT,
      read([, spaces = '', outcome, test = '']) {
        log.startTests();
        if (outcome === 'FAIL') return fail(test, spaces.length);
        counts[outcome === 'PASS' ? 'passed' : 'skipped']++;
        tests.delete(test);
        return true;
      },
    },
    { pattern: PACKAGE, read: just(([, name = '']) => finishPackage(name)) },
  ];
};
