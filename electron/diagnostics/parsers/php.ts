import type { Family, Reader } from '../family.ts';
import { append, type Problem, place } from '../problem.ts';

const LONGEST_MESSAGE = 20;

/** Splits "text in FILE:3" or "text in FILE on line 3". The text may hold an "in" of its own. */
function located(text: string): Omit<Problem, 'severity'> {
  const end = /(?::| on line )(\d+)$/.exec(text);
  const split = end ? text.lastIndexOf(' in ') : -1;
  if (!end || split === -1) return { message: text };
  const file = text.slice(split + 4, end.index);
  return { ...(file.includes('.') && place(file, end[1])), message: text.slice(0, split) };
}

/** PHP's own errors. It may print each twice, to its log and to the screen, and the store keeps one. */
export const php: Family = (log) => {
  function readUncaught(problem: Problem): Reader {
    let lines = 0;
    let inMessage = problem.file === undefined;
    return (line) => {
      if (line.startsWith('Next ')) Object.assign(problem, located(`Uncaught ${line.slice(5)}`));
      else if (line === 'Stack trace:') inMessage = false;
      else if (inMessage) {
        const { message, ...where } = located(line);
        append(Object.assign(problem, where), message);
        return ++lines < LONGEST_MESSAGE;
      } else {
        const [, file, row] = /^#\d+ (.+?)\((\d+)\): /.exec(line) ?? [];
        if (file !== undefined && log.isOwn(file) && !log.isOwn(problem.file ?? '/'))
          Object.assign(problem, place(file, row));
        return /^(?:$|#\d| {2}thrown in)/.test(line);
      }
      return true;
    };
  }

  return [
    {
      pattern: /^(?:PHP )?Fatal error: {1,2}(Uncaught .*)/,
      read: ([, text = '']) => readUncaught(log.report({ severity: 'error', ...located(text), fatal: true })),
    },
    {
      pattern: /^(?:PHP )?(Parse error|Fatal error|Warning|Deprecated|Notice): {1,2}(.* on line \d+)$/,
      read([, level = '', text = '']) {
        log.report({ severity: level.endsWith('error') ? 'error' : 'warning', ...located(text), fatal: true });
        return true;
      },
    },
  ];
};
