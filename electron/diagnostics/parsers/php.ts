import type { Family, LineForm, Reader } from '../family.ts';
import { append, type Problem, place } from '../problem.ts';

const LONGEST_MESSAGE = 20;
const REPORT = '(Parse error|Fatal error|Warning|Deprecated|Notice): {1,2}(.*)';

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
      if (line.startsWith('Next ')) {
        const next = located(`Uncaught ${line.slice(5)}`);
        Object.assign(problem, next);
        inMessage = next.file === undefined;
        lines = 0;
      } else if (line === 'Stack trace:') inMessage = false;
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

  const readLine: LineForm['read'] = ([, level = '', text = '']) => {
    const isUncaught = level === 'Fatal error' && text.startsWith('Uncaught ');
    if (!isUncaught && !/ on line \d+$/.test(text)) return false;
    const problem = log.report({
      severity: level.endsWith('error') ? 'error' : 'warning',
      ...located(text),
      fatal: true,
    });
    return isUncaught ? readUncaught(problem) : true;
  };

  return [
    { pattern: new RegExp(`^${REPORT}`), read: readLine },
    // The logged form starts with no line break, so it may follow whatever the script printed last.
    { pattern: new RegExp(`^.*?PHP ${REPORT}`), hint: /PHP [A-Z]/, read: readLine },
  ];
};
