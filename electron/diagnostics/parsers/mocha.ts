import type { TestCounts } from '#shared/domain/diagnostics.ts';
import { type Family, indentOf, just, type Reader } from '../family.ts';
import { append, type Problem } from '../problem.ts';
import { isFrame, placeByFrames } from './javascript-stack.ts';

export const mocha: Family = (log) => {
  /** `1) suite`, deeper lines for inner suites, and the test's own title, which ends in a colon. */
  function readFailure(first: string): Reader {
    const names = [first];
    const problem: Problem = log.report({ severity: 'error', test: first, message: '' });
    const onFrame = placeByFrames(log, problem);
    let state: 'title' | 'message' | 'stack' = 'title';
    const name = (): void => {
      problem.test = names.join(' > ').replace(/:$/, '');
    };
    name();
    return (line) => {
      if (state === 'title' && indentOf(line) === 5 + 2 * names.length && names.length < 50) {
        names.push(line.trim());
        name();
      } else if (isFrame(line)) {
        state = 'stack';
        onFrame(line);
      } else if (state === 'stack') return line === '' || indentOf(line) >= 2;
      else {
        state = 'message';
        append(problem, line.replace(/^ {1,6}/, ''));
        // A timeout has no frame in the project.
        problem.file ??= /ensure it resolves\. \((.+)\)$/.exec(line)?.[1];
      }
      return true;
    };
  }

  function readFailures(count: number): Reader {
    let number = 0;
    let failure: Reader | undefined;
    let empty = 0;
    return (line) => {
      const [, index, title] = /^ {2}(\d+)\) (.*)/.exec(line) ?? [];
      empty = line === '' ? empty + 1 : 0;
      if (title === undefined || Number(index) !== number + 1) {
        if (number === count && empty >= 3) return false;
        return (failure?.(line) ?? line === '') || number < count;
      }
      number++;
      failure = readFailure(title);
      return true;
    };
  }

  return [
    { pattern: /^ {2,}[✔✓√] /, read: just(() => log.startTests()) },
    {
      pattern: /^ {2}(\d+) passing \(\d+[a-z]+\)$/,
      read([, passed]) {
        const counts: TestCounts = { passed: Number(passed), failed: 0, skipped: 0 };
        log.finishTests(counts);
        let failures: Reader | undefined;
        return (line) => {
          if (failures) return failures(line);
          const [, count, word] = /^ {2}(\d+) (pending|failing)$/.exec(line) ?? [];
          if (word === undefined) return false;
          log.finishTests({
            passed: 0,
            failed: 0,
            skipped: 0,
            [word === 'pending' ? 'skipped' : 'failed']: Number(count),
          });
          if (word === 'failing') failures = readFailures(Number(count));
          return true;
        };
      },
    },
  ];
};
