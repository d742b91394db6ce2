import { type Family, just } from '../family.ts';
import { append, place, severityOf } from '../problem.ts';

const RULE = /^([\w@/-]+\([\w@/.-]+\)): (.*)/;
/** The first line of a source excerpt, as Oxlint and Rolldown draw it. */
export const EXCERPT = /^ +(?:╭─|,-)\[ ?(.+):(\d+):(\d+) ?\]$/;

/** Oxlint's graphical report. */
export const oxlint: Family = (log) => [
  {
    pattern: /^ {2}([×x⚠!]) (\S.*)/,
    read([, sign, text = '']) {
      const [, code, message = text] = RULE.exec(text) ?? [];
      // Without a rule's name, only the excerpt tells this from any other marked line.
      const fatal = code === undefined || code.startsWith('TS(');
      const problem = log.report({
        severity: severityOf(sign),
        code,
        message,
        fatal,
        doubt: code ? undefined : 'dismissed',
      });
      return (line) => {
        const [, file, row, column] = EXCERPT.exec(line) ?? [];
        if (file !== undefined) {
          if (problem.file === undefined) Object.assign(problem, place(file, row, column), { doubt: undefined });
        } else if (problem.file === undefined) {
          if (!/^ {2}[│|](?: |$)/.test(line)) return false;
          if (problem.message.length < 2000) problem.message += ` ${line.slice(4)}`;
        } else if (line.startsWith('  help: ')) append(problem, line.trim());
        else return /^ +\S/.test(line) && !/^ {2}[×x⚠!] /.test(line);
        return true;
      };
    },
  },
  {
    // What it prints in place of that on GitHub Actions; other tools' annotations look the same.
    pattern:
      /^::(error|warning) file=([^,]+),line=(\d+),(?:endLine=\d+,)?(?:col=(\d+),)?(?:endColumn=\d+,)?title=(\w[\w-]*\([\w/-]+\)|oxlint)::(.*)/,
    read: just(([, word, file, line, column, code, message = '']) =>
      log.report({
        severity: severityOf(word),
        ...place(file, line, column),
        code: code === 'oxlint' ? undefined : code,
        message,
      }),
    ),
  },
];
