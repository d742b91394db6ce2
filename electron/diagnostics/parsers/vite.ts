import { type Family, just, type Reader } from '../family.ts';
import { append, type Problem, place } from '../problem.ts';
import { isCodeFrame, isFrame, placeByFrames } from './javascript-stack.ts';
import { EXCERPT } from './oxlint.ts';

const CODED = /^ {0,2}\[([A-Z][A-Z_]+)\] (?:(Error|Warning): )?(\S.*)/;
const ESBUILD = /^ {0,2}(\S.*?):(\d+):(\d+): ERROR: (.*)/;
const COUNT = /^(?:\[[\w:-]+\] |\w*Error: )?(?:Build|Transform) failed with \d+ errors?:$/;
/** Where Rollup, Rolldown and their plugins name the place, the most exact first. */
const PLACES = [
  EXCERPT,
  /^\s*[Ff]ile: (.+?)(?:\?[^:]*)?(?::(\d+):(\d+))?$/,
  /^\s*(?:\[[\w: -]+\] )*(?:\w*Error: )?(?:\[\w+\] )?((?:[A-Za-z]:)?[^\s:[][^:]*\.\w+)(?::| \()(\d+):(\d+)\)?(?::|$)/,
  /^\s*\[plugin [\w:-]+\] ((?:\/|[A-Za-z]:)[^:]*\.\w+)$/,
  / from "([^"]+\.\w+)"/,
];
const WARNED_FILE = /^((?:\/|[A-Za-z]:).*?\.\w+) is |, imported by "([^"]+)"/;

/** Vite's builds and its development server, on Rollup or Rolldown. */
export const vite: Family = (log) => {
  let building = false;

  function locate(problem: Problem, line: string): void {
    if (problem.line !== undefined) return;
    for (const pattern of PLACES) {
      const [, file, row, column] = pattern.exec(line) ?? [];
      if (file === undefined || !log.isOwn(file)) continue;
      Object.assign(problem, place(file, row, column));
      return;
    }
  }

  /** One error, or a count and then several. */
  function readErrors(first?: string): Reader {
    const config = /^failed to load config from (.+)/.exec(log.previous())?.[1];
    let problem: Problem | undefined;
    let onFrame: ((frame: string) => void) | undefined;
    let inMessage = true;
    let inStack = false;
    let lines = 0;
    const start = (fields: Partial<Problem>): Problem => {
      problem = log.report({ severity: 'error', file: config, message: '', fatal: true, ...fields });
      onFrame = placeByFrames(log, problem);
      inMessage = true;
      inStack = false;
      lines = 0;
      return problem;
    };
    const read: Reader = (line) => {
      if (++lines > 80 || /^(?:npm |make|> |\d+:\d+:\d+|\s*ELIFECYCLE)/.test(line)) return false;
      if (COUNT.test(line.trim()) || (line === '' && !problem)) return true;
      const coded = CODED.exec(line);
      const [, file, row, column, text] = ESBUILD.exec(line) ?? [];
      if (isFrame(line)) {
        if (problem?.file === config) onFrame?.(line);
        inStack = true;
      } else if (coded) {
        // A plugin's error may only introduce the parser's.
        if (problem && problem.line === undefined && problem.code === undefined) problem.doubt = 'dismissed';
        start({ code: coded[1], message: coded[3] });
      } else if (text !== undefined) start({ ...place(file, row, column), message: text });
      else if (!problem || /^ {0,2}\[plugin /.test(line)) locate(start({ message: line.trim() }), line);
      else if (inStack) return /^(?:\s|\}|$)/.test(line);
      else {
        locate(problem, line);
        inMessage &&= !EXCERPT.test(line) && !isCodeFrame(line) && !/^\s*(?:[Ff]ile|Plugin): |^\s*\d+: /.test(line);
        if (inMessage) append(problem, line.trim());
      }
      return true;
    };
    if (first !== undefined) read(first);
    return read;
  }

  /** Some warnings go on with a list of advice. */
  function readWarning([, message = '']: RegExpExecArray): Reader {
    const [, subject, importer] = WARNED_FILE.exec(message) ?? [];
    const problem = log.report({ severity: 'warning', file: subject ?? importer, message });
    return (line) => {
      const isAdvice = /^ {0,2}- /.test(line);
      if (isAdvice) append(problem, line.trim());
      return isAdvice;
    };
  }

  return [
    {
      pattern: /^(?:(vite v\d\S* building )|✓ built in |✗ Build failed in )/,
      read: just(([, banner]) => {
        building = banner !== undefined;
      }),
    },
    { pattern: /^error (?:during build|when starting dev server):$/, read: () => readErrors() },
    {
      pattern: /^(?:\d[\d:.]+(?:\s[AP]M)? )?\[vite\] (?:\(\w+\) )?(?:Internal server error|Pre-transform error): (.*)/,
      read: ([, message]) => readErrors(message),
    },
    {
      pattern:
        /^(?:(?:\d[\d:.]+(?:\s[AP]M)? )?\[vite\] (?:\(\w+\) )?(?:hmr update|page reload|server restarted)|build started\.\.\.$)/,
      read: just(() => log.restart()),
    },
    { pattern: /^ {0,2}(?:\[plugin [\w:-]+\] )?\(!\) (\S.*)/, read: readWarning },
    // These have no mark, so only their wording tells them from progress.
    { pattern: /^\[plugin [\w:-]+\] (Module "[^"]+" has been externalized .*)/, read: readWarning },
    { pattern: /^(<script src="[^"]*"> in "[^"]*" can't be bundled .*)/, read: readWarning },
    {
      pattern: /^(\S+ referenced in .* didn't resolve at build time.*)/,
      hint: /t resolve at build time/,
      read: readWarning,
    },
    {
      // Rolldown's warnings. Outside a build, only the excerpt tells one from a line of some program's log.
      pattern: CODED,
      read([, code, word, message = '']) {
        if (/^(?:INFO|DEBUG|TRACE|WARN|WARNING|ERROR)$/.test(code ?? '')) return false;
        const problem = log.report({
          severity: word === 'Error' ? 'error' : 'warning',
          code,
          message,
          fatal: true,
          doubt: building && code?.includes('_') ? undefined : 'dismissed',
        });
        return (line) => {
          const [, file, row, column] = EXCERPT.exec(line) ?? [];
          if (file === undefined) return problem.file !== undefined && /^(?: +\d* ?[│┆]| *─+╯)/.test(line);
          if (problem.file === undefined) Object.assign(problem, place(file, row, column), { doubt: undefined });
          return true;
        };
      },
    },
  ];
};
