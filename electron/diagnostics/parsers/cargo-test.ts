import { countOf, type Family, just, type Reader } from '../family.ts';
import { append, type Problem, place } from '../problem.ts';

const PANIC = /^thread '(.*?)'(?: \(\d+\))? panicked at (?:'(.*)', )?(.+?):(\d+):(\d+):?$/;
const RESULT = /^test result: \w+\. (.*)/;
const OUTPUT = /^---- (.+) stdout ----$/;
const DOC_TEST = /^(.+\.(?:rs|md)) - .*\(line (\d+)\)/;

/** Rust's test harness, and panics outside it. */
export const cargoTest: Family = (log) => {
  const failed = new Map<string, Problem>();
  /** By thread, which is named after its test: under `--nocapture` a panic comes before the test's result. */
  const panics = new Map<string, Problem>();

  function failure(test: string): Problem {
    const [, file, line] = DOC_TEST.exec(test) ?? [];
    // A documentation test's name holds its line, which an edit above it would change.
    const name = test.replace(/ \(line \d+\).*/, '');
    const problem =
      failed.get(test) ?? log.report({ severity: 'error', ...place(file, line), test: name, message: '' });
    if (failed.size < 10_000) failed.set(test, problem);
    return problem;
  }

  /** A panic's message, then perhaps a backtrace, which leads to the project when the panic was in a library. */
  function readPanic(problem: Problem, [, , message = '', file = '', line, column]: RegExpExecArray): Reader {
    const documentation = /\.(?:rs|md) -/.test(problem.test ?? '');
    let placed = documentation || log.isOwn(file);
    if (placed && !documentation) Object.assign(problem, place(file, line, column));
    problem.message = message;
    let inMessage = true;
    return (next) => {
      if (/^(?:test .* \.\.\. |FAILED$|ok$|failures:|test result: |thread ')/.test(next)) return false;
      if (next === '') return problem.test !== undefined;
      inMessage &&= !/^(?:note: (?:run with|Some details)|stack backtrace:)/.test(next);
      const [, path, row, at] = /^ +at (.+):(\d+):(\d+)$/.exec(next) ?? [];
      if (inMessage) append(problem, next);
      else if (!placed && path !== undefined && log.isOwn(path)) {
        Object.assign(problem, place(path, row, at));
        placed = true;
      }
      return inMessage || /^(?: |note: |stack backtrace:)/.test(next);
    };
  }

  /** What the test printed, which may be anything, and how it ended. */
  function readOutput(problem: Problem): Reader {
    let panic: Reader | undefined;
    let panicked = false;
    return (line) => {
      if (OUTPUT.test(line) || line === 'failures:' || RESULT.test(line)) return false;
      const match = PANIC.exec(line);
      const [, file, row, column] = /^note: test did not panic as expected at (.+):(\d+):(\d+)$/.exec(line) ?? [];
      if (file !== undefined) Object.assign(problem, place(file, row, column));
      // A panic in a spawned thread is the cause of the test's own.
      if (match && !panicked) {
        panicked = true;
        panic = readPanic(problem, match);
      } else if (/^note: (?:test did not|panic did not)|^ +(?:panic message|expected substring): /.test(line)) {
        panic = undefined;
        append(problem, line.replace(/ at .*:\d+$/, ''));
      } else if (!panic?.(line)) {
        panic = undefined;
        if (!panicked) append(problem, line);
      }
      return true;
    };
  }

  return [
    {
      pattern: /^running \d+ tests?$/,
      read: just(() => {
        failed.clear();
        panics.clear();
        log.startTests();
      }),
    },
    { pattern: /^test (.+?)(?: - should panic)? \.\.\. FAILED$/, read: just(([, test = '']) => failure(test)) },
    { pattern: OUTPUT, read: ([, test = '']) => readOutput(failure(test)) },
    {
      // The closing list, which also has the tests whose result was cut in two by their prints.
      pattern: /^failures:$/,
      read: () => (line) => line.startsWith('    ') && Boolean(failure(line.trim())),
    },
    { pattern: /^successes:$/, read: () => (line) => line !== 'failures:' && !RESULT.test(line) },
    {
      pattern: RESULT,
      read: just(([, summary = '']) => {
        for (const [thread, panic] of panics) {
          const { file, line, column, message } = panic;
          const test = failed.get(thread);
          if (test?.message === '') Object.assign(test, { file, line, column, message });
          panic.doubt = 'dismissed';
        }
        log.finishTests({
          passed: countOf(summary, 'passed'),
          failed: countOf(summary, 'failed'),
          skipped: countOf(summary, 'ignored'),
        });
      }),
    },
    {
      pattern: /^thread '(.*?)'(?: \(\d+\))? has overflowed its stack$/,
      read: just(([, test = '']) => append(Object.assign(failure(test), { fatal: true }), 'The stack overflowed.')),
    },
    {
      pattern: PANIC,
      read(match) {
        const problem = log.report({ severity: 'error', message: '', fatal: true, doubt: 'unless-failed' });
        if (panics.size < 10_000) panics.set(match[1] ?? '', problem);
        return readPanic(problem, match);
      },
    },
  ];
};
