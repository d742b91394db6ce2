import { type Family, HAS_POSITION, HAS_SEVERITY, type Reader } from '../family.ts';
import { append, type Problem, place, severityOf, takeCode } from '../problem.ts';

const MYPY = /^((?:[A-Za-z]:)?[^\s:][^:]*\.pyi?)(?::(\d+))?(?::(\d+))?(?::\d+:\d+)?: (error|warning|note):(?: (.*))?$/;

export const mypy: Family = (log) => {
  /** Notes on the same line explain the error. `--pretty` wraps it, and then quotes the source. */
  function readRest(problem: Problem): Reader {
    const settle = (): void => {
      takeCode(problem, /\s\[([a-z][a-z-]*)\]$/);
      problem.fatal = problem.code === 'syntax' || problem.line === undefined;
    };
    settle();
    let wrapped: string[] = [];
    return (line) => {
      const [, file, row, , word, text = ''] = MYPY.exec(line) ?? [];
      if (word !== undefined) {
        if (word !== 'note' || file !== problem.file || Number(row) !== problem.line) return false;
        // It gives these with just one of the errors that they concern.
        if (!/^(?:See https:|\(or run )/.test(text)) append(problem, text);
        return true;
      }
      if (line.startsWith('    ')) return true;
      if (
        problem.code !== undefined ||
        wrapped.length > 8 ||
        line === '' ||
        /^(?:Found \d|Success: )/.test(line) ||
        HAS_POSITION.test(line)
      )
        return false;
      wrapped.push(line);
      if (/\[[a-z-]+\]$/.test(line)) {
        problem.message = [problem.message, ...wrapped].join(' ').trim();
        wrapped = [];
        settle();
      }
      return true;
    };
  }

  return [
    {
      pattern: MYPY,
      hint: HAS_SEVERITY,
      read: ([, file, line, column, word, message = '']) =>
        word === 'note' || readRest(log.report({ severity: severityOf(word), ...place(file, line, column), message })),
    },
  ];
};
