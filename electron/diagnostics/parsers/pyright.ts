import { type Family } from '../family.ts';
import { append, type Problem, place, severityOf, takeCode } from '../problem.ts';

export const pyright: Family = (log) => [
  {
    pattern: /^ {2}(\S.*?\.(?:pyi?|ipynb))(?::(\d+):(\d+) -|:) (error|warning|information): (.*)/,
    hint: /\.(?:pyi?|ipynb):/,
    read([, file, line, column, word, message = '']) {
      const problem: Problem = { severity: severityOf(word), ...place(file, line, column), message };
      if (word !== 'information') log.report(problem);
      const settle = (): void => takeCode(problem, / \((report[A-Z]\w+)\)$/);
      settle();
      return (next) => {
        // It indents details with no-break spaces.
        if (!/^\s{3}/.test(next)) return false;
        append(problem, next.slice(2).replaceAll('\u00a0', ' '));
        settle();
        return true;
      };
    },
  },
];
