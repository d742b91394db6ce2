import { type Family, HAS_POSITION, just, type Reader } from '../family.ts';
import { append, type Problem, place } from '../problem.ts';

const FINDING = /^(?:([A-Z]{1,5}\d{3,4}):?|([a-z]+(?:-[a-z]+)+|unformatted|SyntaxError):) (?:\[\*\] )?(.*)/;
const GROUPED_ROW = /^ +(?:cell \d+:)?(\d+):(\d+) +(\S.*)/;

/** Ruff, in its full, concise and grouped formats, and Flake8 and Pylint, which the concise one follows. */
export const ruff: Family = (log) => {
  function report(where: Partial<Problem>, [, rule, name, message = '']: RegExpExecArray): Reader {
    const code = rule ?? name;
    const fatal = /^(?:invalid-syntax|SyntaxError|E999|E902|E0001)$/.test(code ?? '');
    const problem = log.report({ severity: 'error', ...where, code, message, fatal });
    return (line) => {
      const help = /^(?: *= )?(help: .*)/.exec(line)?.[1];
      if (help !== undefined) append(problem, help);
      return help !== undefined || /^(?: *\d* [|+-](?: |$)|note: |\.\.\.| *:::)/.test(line);
    };
  }

  /** A file's name has a row under it for each finding. */
  function readGroup(file: string): Reader {
    return (line) => {
      const [, row, column, text = ''] = GROUPED_ROW.exec(line) ?? [];
      const finding = FINDING.exec(text);
      if (finding) report(place(file, row, column), finding);
      return finding !== null;
    };
  }

  return [
    {
      pattern: GROUPED_ROW,
      read([line]) {
        const file = /^(\S.*\.(?:pyi?|ipynb|toml)):$/.exec(log.previous())?.[1];
        const readRow = file === undefined ? undefined : readGroup(file);
        return readRow?.(line) ? readRow : false;
      },
    },
    {
      pattern: /^ *--> (.+?)(?::cell \d+)?:(\d+):(\d+)$/,
      read([, file, line, column]) {
        const finding = FINDING.exec(log.previous());
        return finding !== null && report(place(file, line, column), finding);
      },
    },
    {
      pattern: /^((?:[A-Za-z]:)?[^\s:][^:]*\.(?:pyi?|ipynb|toml))(?::cell \d+)?:(\d+):(\d+): (.*)/,
      hint: HAS_POSITION,
      read([, file, line, column, text = '']) {
        const finding = FINDING.exec(text);
        return finding !== null && report({ ...place(file, line, column), doubt: 'severity' }, finding);
      },
    },
    {
      pattern: /^[Ww]ould reformat:? (.+)/,
      read: just(([, file]) => log.report({ severity: 'error', file, message: `Would reformat: ${file}` })),
    },
    {
      pattern: /^error: Failed to parse (.+?):(\d+):(\d+): (.*)/,
      read: just(([, file, line, column, message = '']) =>
        log.report({ severity: 'error', ...place(file, line, column), message, fatal: true }),
      ),
    },
  ];
};
