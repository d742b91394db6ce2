import { type Family, type Reader } from '../family.ts';
import { append, type Problem } from '../problem.ts';
import { followFrame } from './python-traceback.ts';

const RULER = /^(?:={70}|-{70})$/;

function named(text: string): Pick<Problem, 'test' | 'title' | 'fatal'> {
  const [, method = text, owner = '', variant = ''] = /^(\S+) \(([^()]+)\)(.*)/.exec(text) ?? [];
  if (owner.startsWith('unittest.loader.')) return { fatal: true };
  // Since Python 3.11 the brackets hold the method too.
  const suite = owner.endsWith(`.${method}`) ? owner.slice(0, -method.length - 1) : owner;
  return { test: suite === '' ? text : `${suite} > ${method}${variant}`, title: text };
}

/** Python's unittest, and Django's runner on top of it. */
export const unittest: Family = (log) => {
  function readFailure(problem: Problem): Reader {
    let state: 'heading' | 'frames' | 'message' | 'prints' = 'heading';
    return (line) => {
      if (state === 'heading') {
        if (line.startsWith('=====')) return false;
        if (RULER.test(line)) state = 'message';
        return true;
      }
      if (RULER.test(line)) return false;
      if (/^Std(?:out|err):$/.test(line)) state = 'prints';
      if (state === 'prints') return true;
      if (line.startsWith('Traceback (most recent')) {
        state = 'frames';
        problem.message = '';
      } else if (state === 'frames' && (followFrame(log, problem, line) || line.startsWith(' '))) return true;
      else {
        state = 'message';
        append(problem, line);
      }
      return true;
    };
  }

  return [
    {
      pattern: /^(FAIL|ERROR|UNEXPECTED SUCCESS): (\S.*)/,
      read([, word, text = '']) {
        if (!/^={70}$/.test(log.previous())) return false;
        const message = word === 'UNEXPECTED SUCCESS' ? 'Unexpected success.' : '';
        const reader = readFailure(log.report({ severity: 'error', ...named(text), message }));
        return message === '' ? reader : true;
      },
    },
    {
      pattern: /^Ran (\d+) tests? in [\d.]+s$/,
      read:
        ([, all]) =>
        (line) => {
          if (line === '') return true;
          if (!/^(?:OK|FAILED|NO TESTS RAN)\b/.test(line)) return false;
          const count = (pattern: RegExp): number => Number(pattern.exec(line)?.[1] ?? 0);
          const failed = count(/\(failures=(\d+)/) + count(/errors=(\d+)/) + count(/successes=(\d+)/);
          const skipped = count(/skipped=(\d+)/);
          log.finishTests({ passed: Number(all) - failed - skipped, failed, skipped });
          return false;
        },
    },
  ];
};
