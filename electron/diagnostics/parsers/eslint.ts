import { type Family, indentOf, type Reader } from '../family.ts';
import { append, type Problem, place, severityOf } from '../problem.ts';

const ROW = /^ +(\d+):(\d+) +(error|warning|[✖⚠×‼]) +(\S.*)/;
const RULE = /^[@\w][\w@/.-]*$/;

/** The rule is the last column, two spaces or more from the message. */
function splitRule(text: string): { message: string; code?: string } {
  const gap = text.lastIndexOf('  ');
  const code = text.slice(gap + 2);
  return gap > 0 && RULE.test(code) ? { message: text.slice(0, gap).trimEnd(), code } : { message: text };
}

/** The "stylish" table of ESLint and Stylelint: a file's name, then a row for each of its problems. */
export const eslint: Family = (log) => {
  let file: string | undefined;
  /** A message with line breaks, whose rule comes at the end of its last line. */
  let open: Problem | undefined;

  function readRow([row = '', line, column, word = '', text = '']: RegExpExecArray): Reader {
    const { message, code } = splitRule(text);
    const fatal = message.startsWith('Parsing error') || code === 'CssSyntaxError';
    const problem = log.report({ severity: severityOf(word), ...place(file, line, column), code, message, fatal });
    const messageColumn = row.length - text.length;
    open = code === undefined && word.length > 1 ? problem : undefined;
    let more: string[] = [];
    return (next) => {
      const match = ROW.exec(next);
      if (match) return false;
      // Stylelint wraps a message to the terminal's width.
      if (word.length === 1 && next !== '' && indentOf(next) >= messageColumn) {
        problem.message += problem.message.length < 1000 ? ` ${next.trim()}` : '';
        return true;
      }
      if (open === undefined || more.length > 60 || /^(?:[✖>] |\S.*\.\w+$(?<=^(?:\/|[A-Za-z]:).*))/.test(next))
        return false;
      const last = splitRule(next);
      more.push(last.message);
      if (last.code === undefined || !/[a-z][/-][a-z]/.test(last.code)) return true;
      for (const part of more) append(problem, part);
      problem.code = last.code;
      more = [];
      open = undefined;
      return true;
    };
  }

  return [
    {
      pattern: ROW,
      read(match) {
        const above = log.previous();
        // A row that follows another, or the end of its message, is in the same file.
        if (/^\S/.test(above) && !above.includes('  ') && /[./\\]|^<\w/.test(above) && !above.endsWith('.'))
          file = above;
        return file !== undefined && readRow(match);
      },
    },
    {
      pattern: /^Oops! Something went wrong! :\($/,
      read() {
        const problem = log.report({ severity: 'error', message: '', fatal: true });
        let lines = 0;
        return (line) => {
          if (++lines > 30 || /^(?:npm |make|> )/.test(line)) return false;
          if (!/^ESLint: \d|^ +at /.test(line)) append(problem, line);
          return true;
        };
      },
    },
  ];
};
