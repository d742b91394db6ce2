import { type Family, HAS_POSITION, just } from '../family.ts';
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
    // `--format=unix`
    pattern: /^(\S.*?):(\d+):(\d+): (.*) \[(Error|Warning)(?:\/(\S+))?\]$/,
    hint: HAS_POSITION,
    read: just(([, file, line, column, message = '', word, code]) =>
      log.report({
        severity: severityOf(word),
        ...place(file, line, column),
        code,
        message,
        fatal: code === undefined,
      }),
    ),
  },
  {
    // `--format=agent`
    pattern: /^(\S.*?):(\d+):(\d+): (error|warning) ([\w@/-]+\([\w@/.-]+\)): (.*)/,
    hint: HAS_POSITION,
    read: just(([, file, line, column, word, code, message = '']) =>
      log.report({ severity: severityOf(word), ...place(file, line, column), code, message }),
    ),
  },
  {
    // Its default on GitHub Actions.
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
