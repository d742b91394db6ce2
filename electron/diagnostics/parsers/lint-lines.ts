import { type Family, HAS_POSITION, just } from '../family.ts';
import { type Problem, place, severityOf, takeCode } from '../problem.ts';

/** The one-line formats that end in "(rule)": "compact" of ESLint and Stylelint, and Stylelint's "unix". */
export const lintLines: Family = (log) => {
  function report(where: Partial<Problem>, word: string | undefined, message: string): void {
    const problem = log.report({ severity: severityOf(word), ...where, message });
    takeCode(problem, / \(([@\w][\w@/.-]*)\)$/);
    problem.fatal = message.startsWith('Parsing error') || problem.code === 'CssSyntaxError';
  }

  return [
    {
      pattern: /^(\S.*?): line (\d+), col (\d+), ([Ee]rror|[Ww]arning) - (.*)/,
      hint: /: line \d/,
      read: just(([, file, line, column, word, message = '']) => report(place(file, line, column), word, message)),
    },
    {
      pattern: /^((?:[A-Za-z]:)?[^\s:][^:]*):(\d+):(\d+): (.*) \[(error|warning)\]$/,
      hint: HAS_POSITION,
      read: just(([, file, line, column, message = '', word]) => report(place(file, line, column), word, message)),
    },
  ];
};
