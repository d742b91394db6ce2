import { type Family, HAS_POSITION, just, type Log, type Reader } from '../family.ts';
import { append, type Problem, place, severityOf } from '../problem.ts';

const SYNTAX =
  /expected$|^(?:illegal (?:start|character)|reached end of file|unclosed |not a statement|package \S+ does not exist|'\w+' without|orphaned|Expecting |Syntax error)/;
const FRAME = /^\s+at (?:\S*\/)?((?:[\w$]+\.)*)[\w$]+\.[^.(]+\(([\w$]+\.(?:java|kt|groovy|scala)):(\d+)\)/;
const LIBRARY =
  /^(?:java|javax|jdk|sun|com\.sun|kotlin|scala|junit|jakarta|org\.(?:junit|opentest4j|assertj|hamcrest|mockito|testng|apache|gradle|springframework|hibernate)|com\.(?:google|fasterxml))\./;

/** Whether the compiler stopped before it checked types. */
export function stopsJavaCompiler(message: string): boolean {
  return SYNTAX.test(message);
}

/** A frame names a package and a file but not the folder, which convention supplies. */
export function placeInSources(problem: Problem, packagePrefix: string, file: string, line: string | undefined): void {
  const relative = packagePrefix.replaceAll('.', '/') + file;
  const language = file.endsWith('.kt') ? 'kotlin' : file.slice(file.lastIndexOf('.') + 1);
  const sets = /^Test|(?:Tests?|IT|Spec)\.\w+$/.test(file) ? ['test', 'main'] : ['main', 'test'];
  const [first, ...otherFiles] = [
    ...sets.map((set) => `src/${set}/${language}/${relative}`),
    `src/${relative}`,
    relative,
  ];
  Object.assign(problem, place(first, line), { otherFiles });
}

/** Returns a function that says whether a line is a JVM frame, and places the problem at the first outside libraries. */
export function placeByJavaFrames(problem: Problem): (line: string) => boolean {
  let placed = false;
  return (line) => {
    const [, prefix = '', file, row] = FRAME.exec(line) ?? [];
    if (file !== undefined && !placed && !LIBRARY.test(prefix)) {
      placeInSources(problem, prefix, file, row);
      placed = true;
    }
    return /^\s+(?:at \S+\(|\.\.\. \d+ more)/.test(line);
  };
}

/** The source line, the caret under it, and indented details. */
function readExcerpt(problem: Problem): Reader {
  let lines = 0;
  let caret = false;
  return (line) => {
    if (/\.java:\d+: (?:error|warning): /.test(line)) return false;
    if (!caret && /^\s*\^$/.test(line)) {
      caret = true;
      problem.column = line.length;
    } else if (!caret) return ++lines === 1 || (lines < 5 && line.startsWith(' '));
    else if (line.startsWith('  ')) append(problem, line);
    else return false;
    return true;
  };
}

function uncaught(log: Log, message: string): Reader {
  const problem = log.report({ severity: 'error', message, fatal: true, doubt: 'unless-failed' });
  return placeByJavaFrames(problem);
}

/** javac, the Kotlin compiler, and uncaught exceptions on the JVM. */
export const java: Family = (log) => [
  {
    pattern: /^((?:[A-Za-z]:)?[^\s:[][^:]*\.java):(\d+): (error|warning): (?:\[([\w-]+)\] )?(.*)/,
    hint: HAS_POSITION,
    read: ([, file, line, word, code, message = '']) =>
      readExcerpt(
        log.report({
          severity: severityOf(word),
          ...place(file, line),
          code,
          message,
          fatal: stopsJavaCompiler(message),
        }),
      ),
  },
  {
    pattern: /^warning: \[(options|path|classfile|processing)\] (.*)/,
    read: just(([, code, message = '']) => log.report({ severity: 'warning', code, message })),
  },
  {
    pattern: /^error: ((?:warnings found and -Werror|file not found|invalid (?:flag|source|target)|release version).*)/,
    read: just(([, message = '']) => log.report({ severity: 'error', message, fatal: true })),
  },
  {
    pattern: /^([ew]): (.+?\.kts?)(?::(\d+):(\d+):?|: \((\d+), (\d+)\):) (.*)/,
    read: just(([, word, file, line, column, oldLine, oldColumn, message = '']) =>
      log.report({
        severity: severityOf(word),
        ...place(file, line ?? oldLine, column ?? oldColumn),
        message,
        fatal: stopsJavaCompiler(message),
      }),
    ),
  },
  { pattern: /^Exception in thread "main" (.+)/, read: ([, message = '']) => uncaught(log, message) },
];
