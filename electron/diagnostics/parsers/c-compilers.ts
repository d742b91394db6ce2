import { type Family, HAS_SEVERITY, just, type Reader } from '../family.ts';
import { append, type Problem, place, severityOf } from '../problem.ts';

const SOURCE = String.raw`(?:[A-Za-z]:)?[^\s:"][^:"]*\.(?:[ch](?:c|h|pp|xx|\+\+)?|[CHSs]|mm?|cuh?|inc|inl|[it]pp|tcc|def)`;
const DIAGNOSTIC = new RegExp(
  String.raw`^(${SOURCE}|<command[- ]line>):(?:(\d+):(?:(\d+):)?)? (fatal error|error|warning|note): (.*)`,
);
const TOOL = String.raw`(?:\S*[\\/])?(?:[\w.]+-)*`;
const LINKER = String.raw`${TOOL}(?:ld|ld\.\w+|lld|ld64|mold)(?:\.exe)?`;
const SYNTAX = /^(?:expected |missing terminating|unterminated |stray |extraneous closing|#error)/;

/** GCC, Clang, the linkers behind them, and make's own errors. */
export const cCompilers: Family = (log) => {
  let last: Problem | undefined;

  /** Quoted source, carets and suggestions. Older Clang quotes the source with no gutter. */
  const skipExcerpt: Reader = (line) => /^ *(?:\d+|\+\+\+)? \|(?:[ +]|$)|^[\s~]*\^[\s~^]*$/.test(line);

  function linkError(message: string, file?: string, line?: string): Problem {
    const source = file !== undefined && !/\.(?:o|obj|a|so)\)?$/.test(file) ? file : undefined;
    return log.report({ severity: 'error', ...place(source, line), message, fatal: true });
  }

  return [
    {
      pattern: DIAGNOSTIC,
      hint: HAS_SEVERITY,
      read([, file = '', line, column, word = '', text = '']) {
        if (word === 'note') {
          // GCC says that one only with the first such error, whichever that is.
          if (last && !text.startsWith('each undeclared')) append(last, `note: ${text.trim()}`);
          return skipExcerpt;
        }
        const [, message = text, code] = /^(.*) \[((?:-W|-f|clang-|[a-z]+-)[^\]\s]*)\]$/.exec(text) ?? [];
        const where = file.startsWith('<') ? {} : place(file, line, column);
        const fatal = word === 'fatal error' || SYNTAX.test(message);
        last = log.report({
          severity: severityOf(word),
          ...where,
          code: code?.replace('-Werror,', ''),
          message,
          fatal,
        });
        return skipExcerpt;
      },
    },
    {
      pattern: /^(error|warning): (.*) \[(?:-Werror,)?(-W\S+)\]$/,
      read: just(([, word, message = '', code]) =>
        log.report({ severity: severityOf(word), code, message, fatal: true }),
      ),
    },
    {
      pattern: new RegExp(
        String.raw`^(?:${LINKER}: )?(?:[^:]+\.o:)?((?:[A-Za-z]:)?[^:]+):(?:(\d+):?)?(?:\([^()]*\):)? ((?:undefined reference to|multiple definition of) [^;]*)`,
      ),
      hint: HAS_SEVERITY,
      read: just(([, file = '', line, message = '']) =>
        linkError(message, /\.\w+$/.test(file) ? file : undefined, line),
      ),
    },
    {
      pattern: new RegExp(`^${LINKER}: (?:error: |(?=cannot |library ))(.*)`),
      hint: /ld\S{0,8}: [ecl]/,
      read([, message = '']) {
        const problem = linkError(message);
        return (line) => {
          const [, file, row] = /^>>> (?:referenced by|defined at) (?:\S+ \()?([^:]+):(\d+)/.exec(line) ?? [];
          if (file !== undefined && problem.file === undefined) Object.assign(problem, place(file, row));
          return line.startsWith('>>>');
        };
      },
    },
    {
      pattern: /^Undefined symbols for architecture \w+:$/,
      read: () => (line) => {
        const symbol = /^ {2}"(.+)", referenced from:$/.exec(line)?.[1];
        if (symbol !== undefined) linkError(`undefined symbol ${symbol}`);
        return line.startsWith('  ');
      },
    },
    {
      pattern: new RegExp(
        String.raw`^${TOOL}(?:gcc|g\+\+|cc|c\+\+|cc1|cc1plus|clang|clang\+\+)(?:-\d+)?(?:\.exe)?: (fatal error|error|warning): (.*)`,
      ),
      hint: HAS_SEVERITY,
      read: just(([, word, message = '']) => {
        if (/^(?:linker command failed|no input files)/.test(message)) return;
        log.report({ severity: severityOf(word), message, fatal: true });
      }),
    },
    {
      pattern: /^(?:((?:[A-Za-z]:)?[^\s:][^:]*):(\d+)|g?make(?:\[\d+\])?): \*\*\* (?!\[)(.*?)\.(?: {2}Stop\.)?$/,
      hint: HAS_SEVERITY,
      read: just(([, file, line, message = '']) => {
        if (/^(?:Waiting for unfinished|Deleting )/.test(message)) return;
        log.report({ severity: 'error', ...place(file, line), message, fatal: true });
      }),
    },
  ];
};
