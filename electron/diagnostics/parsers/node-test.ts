import { type Family, indentOf, just, type Log, type Reader } from '../family.ts';
import { append, type Place, type Problem, place } from '../problem.ts';
import { isFrame, placeByFrames } from './javascript-stack.ts';
import { crashOfFile, isTestFile, readCounts } from './node-test-shared.ts';

const RESULT = /^( *)([▶✔✖﹣⚠]) (.*?)(?:( \([\d.]+ms\))( # .*)?)?$/;
const MOST_REMEMBERED = 10_000;
/** A parent that failed only through its children, or a child that never ran because its parent failed. */
const SECONDARY = /^'?(?:\d+ subtests? failed|test did not finish before its parent and was cancelled)'?$/;

/** Reads the error under a failed test's line. */
function readError(log: Log, problem: Problem, indent: number): Reader {
  const onFrame = placeByFrames(log, problem);
  let inStack = false;
  return (line) => {
    if (line !== '' && (indentOf(line) <= indent || RESULT.test(line))) return false;
    if (isFrame(line)) {
      inStack = true;
      onFrame(line);
    } else if (!inStack) append(problem, line.slice(indent + 2));
    if (SECONDARY.test(problem.message)) problem.doubt = 'last-resort';
    return true;
  };
}

/**
 * The spec reporter of `node --test`. Suites show only in the tree of results, and errors (since Node 22) only in the
 * closing list, so a failure is reported from the tree and completed from the list.
 */
export const nodeTest: Family = (log) => {
  const suites: { name: string; failures: number }[] = [];
  /** By the line that names a failure in both places, timing included. */
  const failures = new Map<string, Problem[]>();
  let failureCount = 0;
  let declaredAt: Place | undefined;

  function readListed(key: string, name: string): Reader {
    const problem = failures.get(key)?.shift() ?? log.report({ severity: 'error', test: name, message: '' });
    const where = declaredAt;
    declaredAt = undefined;
    if (problem.test === undefined) return readError(log, { ...problem }, 0);
    if (problem.line === undefined) Object.assign(problem, where);
    Object.assign(problem, { message: '', doubt: undefined });
    return readError(log, problem, 0);
  }

  function readResult([, spaces = '', mark, name = '', timing, directive]: RegExpExecArray): Reader | boolean {
    const key = `${name}${timing}`;
    if (declaredAt && mark === '✖' && directive === undefined) return readListed(key, name);
    const depth = spaces.length / 2;
    if (mark === '▶' && timing === undefined) {
      log.startTests();
      suites.splice(depth, suites.length, { name, failures: failureCount });
      return true;
    }
    if (timing === undefined) return false;
    log.startTests();
    const [closed] = suites.splice(depth);
    if (mark !== '✖' && mark !== '⚠') return true;
    // A test marked as to-do may fail.
    if (directive !== undefined) return readError(log, { severity: 'error', message: '' }, spaces.length);

    const test = [...suites.map((suite) => suite.name), name].join(' > ');
    const throughChildren = closed?.name === name && failureCount > closed.failures;
    const problem =
      depth === 0 && isTestFile(name)
        ? crashOfFile(log, name)
        : log.report({ severity: 'error', test, message: '', doubt: throughChildren ? 'dismissed' : undefined });
    failureCount++;
    if (failures.size < MOST_REMEMBERED) failures.set(key, [...(failures.get(key) ?? []).slice(-100), problem]);
    return readError(log, problem.test === undefined ? { ...problem } : problem, spaces.length);
  }

  return [
    { pattern: /^ℹ tests \d+$/, read: () => readCounts(log) },
    {
      pattern: /^test at (.+):(\d+):(\d+)$/,
      read: just(([, file, line, column]) => {
        declaredAt = place(file, line, column);
      }),
    },
    { pattern: RESULT, read: readResult },
  ];
};
