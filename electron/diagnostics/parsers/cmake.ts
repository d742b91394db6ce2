import { type Family, just } from '../family.ts';
import { append, type Problem, place, severityOf } from '../problem.ts';

/** CMake's configure step and CTest's summary. */
export const cmake: Family = (log) => {
  return [
    {
      pattern:
        /^CMake (?:Deprecation )?(Error|Warning)(?: \(dev\))?(?: (?:at|in) (.+?)(?::(\d+))?(?: \(\w+\))?)?:(?: (.+))?$/,
      read([, word, file, line, message = '']) {
        const problem: Problem = log.report({ severity: severityOf(word), ...place(file, line), message, fatal: true });
        let inStack = false;
        return (next) => {
          if (next.startsWith('Call Stack (most recent')) inStack = true;
          else if (next !== '' && !/^(?: |Parse error|This warning is for project)/.test(next)) return false;
          else if (inStack) {
            // From one of CMake's own modules, the way back to the project.
            const [, caller, row] = /^ {2}(.+):(\d+) \(\w+\)$/.exec(next) ?? [];
            if (caller !== undefined && !log.isOwn(problem.file ?? '/')) Object.assign(problem, place(caller, row));
          } else if (!next.startsWith('This warning')) append(problem, next.trim());
          return true;
        };
      },
    },
    {
      pattern: /^\d+% tests passed, (\d+) tests? failed out of (\d+)$/,
      read: just(([, failed, all]) => {
        log.finishTests({ passed: Number(all) - Number(failed), failed: Number(failed), skipped: 0 });
      }),
    },
    {
      pattern: /^The following tests FAILED:$/,
      read: () => (line) => {
        const [, test, message = ''] = /^\s+\d+ - (.+) \(([^()]+)\)(?:\s+\S.*)?$/.exec(line) ?? [];
        if (test !== undefined) log.report({ severity: 'error', test, message });
        return test !== undefined;
      },
    },
  ];
};
