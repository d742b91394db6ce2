import { type Family, just, type Reader } from '../family.ts';
import { append, type Problem, place, severityOf } from '../problem.ts';
import { placeByJavaFrames, stopsJavaCompiler } from './java.ts';

const LEVEL = /^\[(?:INFO|WARN|WARNING|ERROR|FATAL)\]/;
const COMPILER =
  /^\[(ERROR|WARN(?:ING)?)\] (\S.*?\.\w+): ?[[(](\d+)(?:, ?(\d+))?[\])]:? (?:(?:error|warning): )?(?:\[(\w+)\] )?(.*)/;

/** `method(a.Class)` in older Surefire, and `a.Class.method` since. */
function testName(printed: string): string {
  const [, method, owner] = /^([^.(]+)\(((?:\w+\.)*[A-Z][\w$]*)\)$/.exec(printed) ?? [];
  return owner === undefined ? printed : `${owner}.${method}`;
}

/** Maven, with its compiler and Surefire plugins. */
export const maven: Family = (log) => {
  let runningClass = '';

  function readTestFailure(printed: string): Reader {
    const name = testName(printed);
    const title = name.includes('.') || runningClass === '' ? name : `${runningClass}.${name}`;
    const test = title.replace(/^((?:\w+\.)*[A-Z][\w$]*)\./, '$1 > ');
    const problem: Problem = log.report({ severity: 'error', test, title, message: '' });
    const isFrame = placeByJavaFrames(problem);
    let inStack = false;
    return (line) => {
      if (LEVEL.test(line) || / <<< (?:FAILURE|ERROR)!$|^(?:Results :|Running |Tests run:)/.test(line)) return false;
      if (isFrame(line)) inStack = true;
      else if (!inStack) append(problem, line);
      return true;
    };
  }

  return [
    {
      pattern: COMPILER,
      read([, word, file, line, column, code, message = '']) {
        const fatal = stopsJavaCompiler(message);
        const problem = log.report({ severity: severityOf(word), ...place(file, line, column), code, message, fatal });
        return (next) => {
          const detail = /^(?:\[ERROR\] )?( {2,}\S.*)/.exec(next)?.[1];
          if (detail !== undefined) append(problem, detail);
          return detail !== undefined;
        };
      },
    },
    {
      pattern: /^(?:\[INFO\] )?Running ((?:\w+\.)*[A-Z][\w$]*)$/,
      read: just(([, name = '']) => {
        runningClass = name;
        log.startTests();
      }),
    },
    {
      pattern: /^(?:\[\w+\] )?Tests run: (\d+), Failures: (\d+), Errors: (\d+), Skipped: (\d+)(.*)/,
      read: just(([, all, failures, errors, skips, rest = '']) => {
        // Each class has a line too, with its time.
        if (rest.includes('Time elapsed')) return;
        const failed = Number(failures) + Number(errors);
        log.finishTests({ passed: Number(all) - failed - Number(skips), failed, skipped: Number(skips) });
      }),
    },
    {
      pattern: /^(?:\[ERROR\] )?(\S.*?) (?:--| ?) ?Time elapsed: [^<]*<<< (?:FAILURE|ERROR)!$/,
      hint: /<<< /,
      read: ([, name = '']) => readTestFailure(name.trim()),
    },
    {
      pattern: /^\[(ERROR|FATAL|WARNING)\] +(\S.*) @ (?:\S+, (.+?), )?line (\d+), column (\d+)(?: -> \[Help \d+\])?$/,
      read: just(([, word, message = '', file = 'pom.xml', line, column]) =>
        log.report({ severity: severityOf(word), ...place(file, line, column), message, fatal: true }),
      ),
    },
    {
      pattern:
        /^\[ERROR\] ((?:Failed to execute goal|Plugin \S+ or one|Unknown lifecycle|The goal you|No plugin found) .*?)(?: -> \[Help \d+\])?$/,
      read([, message = '']) {
        const problem = log.report({ severity: 'error', message, fatal: true, doubt: 'last-resort' });
        return (line) => {
          const detail = /^\[ERROR\] (?!-> \[Help)(\s*\S.*)/.exec(line)?.[1];
          if (detail === undefined || COMPILER.test(line)) return false;
          append(problem, detail);
          return true;
        };
      },
    },
  ];
};
