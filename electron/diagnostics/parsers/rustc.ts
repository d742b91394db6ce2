import { type Family, just, type Reader } from '../family.ts';
import { append, type Problem, place, severityOf } from '../problem.ts';

const ARROW = /^ *--> (.+?):(\d+)(?::(\d+))?$/;
const CLOSING =
  /^(?:could not compile|aborting due to|build failed, waiting|`[^`]+` \(.*\) generated \d|\d+ warnings? emitted|(?:doc)?test failed|\d+ targets? failed|could not document)/;
/** Names that do not resolve and modules that do not load: type and borrow checking wait for these. */
const EARLY_CODE = /^E0(?:40[1-8]|41[125]|42[2-6]|43[0-3]|46[34]|53[12]|57[3-6]|58[34]|603|658|7(?:58|6[2-6]))$/;
const CARGO_FAILURE =
  /^(?:failed to|could not|no matching package|linking with|linker |couldn't read|cannot find|package |the lock file)/;
const LINT = /^ *= note: `(?:#\[(?:warn|deny|forbid)\(([\w:]+)\)\]|-[DWF] ([\w:-]+))`|\/rust-clippy\/.*#(\w+)$/;

/** rustc, Clippy, rustfmt and Cargo itself. */
export const rustc: Family = (log) => {
  /** Lints run last, and only the first finding of each names it. */
  let linting = false;

  function readBody(problem: Problem): Reader {
    let lines = 0;
    let own = false;
    let inNote = false;
    return (line) => {
      lines++;
      const [, file, row, column] = ARROW.exec(line) ?? [];
      if (file !== undefined) {
        if (!own && (problem.file === undefined || log.isOwn(file))) Object.assign(problem, place(file, row, column));
        own ||= log.isOwn(file);
        problem.doubt = undefined;
        return true;
      }
      const [, lint, flag, clippy] = LINT.exec(line) ?? [];
      const name = lint ?? flag?.replaceAll('-', '_') ?? (clippy && `clippy::${clippy}`);
      if (name && !problem.code?.startsWith('E0')) Object.assign(problem, { code: problem.code ?? name, fatal: false });
      linting ||= Boolean(name) && problem.severity === 'error';
      if (name) return true;
      if (problem.file === undefined) {
        // Cargo gives its reasons after an empty line.
        if (problem.severity === 'warning' && line === '') return false;
        if (
          lines > 60 ||
          !/^(?:$| {2}(?! ?[A-Z][a-z]+ing )| ?[|=]|Caused by:|location searched|required by)/.test(line)
        )
          return false;
        append(problem, line);
        return true;
      }
      if (!/^(?: +\S|\d+ +[|+~-]|\d+ *\||\.\.\.|(?:note|help)[:[])/.test(line)) return false;
      inNote ||= /^(?:note|help)/.test(line);
      // The labels hold what the first line lacks, such as the types that do not match.
      const label = /^ *\|[ |_]*[\^-]+ (\S.*)/.exec(line)?.[1];
      if (label !== undefined && !inNote && line.includes('^')) append(problem, label.replace(/^[\^\s-]+/, ''));
      else if (/^(?:note|help): |^ *= (?:note|help): (?!to override|this \w+ originates)/.test(line))
        append(problem, line.replace(/^ *= /, ''));
      return true;
    };
  }

  return [
    {
      pattern: /^(error|warning)(?:\[([\w:-]+)\])?: (.+)/,
      read([, word, code, message = '']) {
        if (CLOSING.test(message)) {
          linting = false;
          return true;
        }
        // Clang's complaints about its options look the same, but end in a flag.
        if (/ \[-W\S+\]$/.test(message)) return false;
        const severity = severityOf(word);
        const sure = code !== undefined || (severity === 'warning' && message.startsWith('unused manifest key'));
        // Any program may print "error: …", so it takes a location or one of Cargo's own phrases.
        const doubt = sure
          ? undefined
          : severity === 'error' && CARGO_FAILURE.test(message)
            ? 'last-resort'
            : 'dismissed';
        const fatal = code === undefined ? !linting : code === 'invalid-syntax' || EARLY_CODE.test(code);
        return readBody(log.report({ severity, code, message, fatal, doubt }));
      },
    },
    {
      pattern: /^Diff in (.+?)(?::| at line )(\d+):$/,
      read([, file, line]) {
        log.report({ severity: 'error', ...place(file, line), message: 'Not formatted as rustfmt would.' });
        return (next) => /^(?:[ +-]|$)/.test(next);
      },
    },
    { pattern: /^\[Running '?cargo /, read: just(() => log.restart()) },
  ];
};
