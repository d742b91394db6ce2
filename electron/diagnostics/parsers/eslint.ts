import { type Family, indentOf, type Reader } from '../family.ts';
import { append, type Problem, place, severityOf } from '../problem.ts';

const ROW = /^ +(\d+):(\d+) +(error|warning|[✖⚠×‼]) +(\S.*)/;
/** The summary, npm's next script, or the next file's name. */
const AFTER_TABLE = /^(?:✖ |> [^\d\s]|(?:\/|[A-Za-z]:[\\/]).*\.\w+$)/;
const RULE = /^[@\w][\w@/.-]*$/;

/** The rule is the last column, two spaces or more from the message. */
function splitRule(text: string): { message: string; code?: string } {
  const gap = text.lastIndexOf('  ');
  const code = text.slice(gap + 2);
  return gap > 0 && RULE.test(code) ? { message: text.slice(0, gap).trimEnd(), code } : { message: text };
}

/** Stylelint wraps at spaces and, inside a quoted name, also after punctuation or where the column is full. */
function rejoined(start: string, rest: string, width: number): string {
  const inQuotes = start.split('"').length % 2 === 0;
  const lastWord = start.slice(start.lastIndexOf(' ') + 1);
  const cut = /[/\\_-]$/.test(start) || (inQuotes && (start.endsWith('.') || lastWord.length >= width));
  return cut ? start + rest : `${start} ${rest}`;
}

/** The "stylish" table of ESLint and Stylelint: a file's name, then a row for each of its problems. */
export const eslint: Family = (log) => {
  let file: string | undefined;
  /** The row at hand follows another, so it is in the same file. */
  let inTable = false;

  /** ESLint prints a message's line breaks as they are, and the rule at the end of its last line. */
  function readMoreLines(problem: Problem): Reader {
    const lines: string[] = [];
    return (line) => {
      if (problem.code !== undefined || lines.length > 60 || AFTER_TABLE.test(line)) return false;
      const { message, code } = splitRule(line);
      lines.push(message);
      if (code === undefined || !/[a-z][/-][a-z]/.test(code)) return true;
      for (const text of lines) append(problem, text);
      problem.code = code;
      return true;
    };
  }

  function readWrapped(problem: Problem, margin: number, width: number): Reader {
    return (line) => {
      if (indentOf(line) < margin) return false;
      if (problem.message.length < 1000) problem.message = rejoined(problem.message, line.trim(), width);
      return true;
    };
  }

  function readRow([row = '', line, column, word = '', text = '']: RegExpExecArray): Reader {
    const { message, code } = splitRule(text);
    const fatal = message.startsWith('Parsing error') || code === 'CssSyntaxError';
    const problem = log.report({ severity: severityOf(word), ...place(file, line, column), code, message, fatal });
    const isStylelint = word.length === 1;
    const width = text.length - (code?.length ?? 0) - 2;
    const rest = isStylelint ? readWrapped(problem, row.length - text.length, width) : readMoreLines(problem);
    return (next) => {
      inTable = ROW.test(next);
      return !inTable && rest(next);
    };
  }

  return [
    {
      pattern: ROW,
      read(match) {
        if (!inTable) file = /^\S/.test(log.previous()) && /[./\\<]/.test(log.previous()) ? log.previous() : undefined;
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
