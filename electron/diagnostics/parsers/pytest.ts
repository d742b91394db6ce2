import { countOf, type Family, just, type Log, type Reader } from '../family.ts';
import { append, type Problem, place } from '../problem.ts';

const SECTION = /^=+ (.+?) =+$/;
const HEADING = /^_+ (?![_ ]*$)(.+) _+$/;
const SUMMARY = /^(?:=+ )?((?:\d+ [a-z]+(?: [a-z]+)?(?:, )?)+|no tests ran) in [\d.]+s(?: \([\d:]+\))?(?: =+)?$/;
const FRAME = /^((?:[A-Za-z]:)?[^\s:>][^:]*\.\w+):(\d+):?(?: in \S+| [\w.]+)?$/;
const QUOTED_FRAME = /^(?:E +| {2})File "(.+)", line (\d+)|^file (.+), line (\d+)$/;

/** `TestCart.test_sum[a.b]` as "TestCart > test_sum[a.b]". */
function fullName(title: string): string {
  return title.replace(/^[^[ ]+/, (path) => path.replaceAll('.', ' > '));
}

/** One failure, in any style of traceback. The frames go inwards, so the last in the project is the place. */
function readFailure(log: Log, problem: Problem): Reader {
  let prints = false;
  let marked = false;
  let chained = false;
  return (line) => {
    prints ||= /^-+ (?:Captured|generated|coverage)\b.* -+$/.test(line);
    if (prints) return true;
    const [, file, row] = FRAME.exec(line) ?? QUOTED_FRAME.exec(line)?.filter(Boolean) ?? [];
    if (file !== undefined && log.isOwn(file)) Object.assign(problem, place(file, row));
    chained ||= /^(?:During handling of the above|The above exception was)/.test(line);
    if (/^E(?: |$)/.test(line)) {
      if (!marked || chained) problem.message = '';
      marked = true;
      chained = false;
      if (file === undefined) append(problem, line.slice(1).replace(/^ {1,7}/, ''));
    } else if (!marked && file === undefined && /^[^\s>_]/.test(line) && !/^(?:\w+ = |Traceback|\[gw\d)/.test(line))
      append(problem, line);
    return true;
  };
}

export const pytest: Family = (log) => {
  /** The failures that have a traceback, by title, until the short summary names their files. */
  const shown = new Map<string, Problem[]>();
  let section = '';
  let failure: Reader | undefined;

  function startFailure(heading: string): void {
    const [, file] = /^ERROR collecting (.+)/.exec(heading) ?? [];
    const title = heading.replace(/^ERROR at \w+ of /, '');
    const about =
      file === undefined
        ? { test: fullName(title), title }
        : { file: file.includes('.') ? file : undefined, fatal: true };
    const problem = log.report({ severity: 'error', ...about, message: '' });
    const key = file ?? title;
    if (shown.size < 10_000) shown.set(key, [...(shown.get(key) ?? []).slice(-100), problem]);
    failure = readFailure(log, problem);
  }

  /** All that there is under `--tb=no`; its text is cut to the terminal's width. */
  function readShortSummary(line: string): void {
    const [, file, path, message = ''] =
      /^(?:FAILED|ERROR) (.+?)(?:::([^[ ]+(?:\[.*?\])?))?(?: - (.*))?$/.exec(line) ?? [];
    if (file === undefined) return;
    const title = path?.replace(/^[^[]+/, (names) => names.replaceAll('::', '.'));
    const known = shown.get(title ?? file)?.shift();
    if (known) known.file ??= file;
    else if (shown.size === 0) {
      const about = title === undefined ? { fatal: true } : { test: fullName(title), title };
      log.report({
        severity: 'error',
        file,
        ...about,
        message: message || (title === undefined ? 'Could not be collected.' : ''),
      });
    }
  }

  function readWarning(line: string): void {
    const [, file, row, code, message = ''] = /^ {2}(\S.*?):(\d+): (\w+): (.*)/.exec(line) ?? [];
    if (file !== undefined) log.report({ severity: 'warning', ...place(file, row), code, message });
  }

  function finish(summary: string): void {
    log.finishTests({
      passed: countOf(summary, 'passed', 'xpassed'),
      failed: countOf(summary, 'failed', 'error', 'errors'),
      skipped: countOf(summary, 'skipped', 'xfailed'),
    });
    shown.clear();
  }

  const readSections: Reader = (line) => {
    // Under -qq there is no summary, and only the next command shows that the report has ended.
    if (SUMMARY.test(line) || (failure === undefined && /^(?:> \S|npm |g?make\b)/.test(line))) return false;
    const title = SECTION.exec(line)?.[1];
    const heading = section === 'FAILURES' || section === 'ERRORS' ? HEADING.exec(line)?.[1] : undefined;
    if (
      title !== undefined &&
      /^(?:[A-Z]+|warnings summary.*|short test summary info|slowest.*|tests coverage)$/.test(title)
    ) {
      section = title;
      failure = undefined;
    } else if (heading !== undefined) startFailure(heading);
    else if (failure) failure(line);
    else if (section.startsWith('warnings summary')) readWarning(line);
    else if (section.startsWith('short test')) readShortSummary(line);
    return true;
  };

  return [
    {
      pattern: /^=+ test session starts =+$/,
      read: just(() => log.startTests()),
    },
    {
      pattern: /^=+ (?:FAILURES|ERRORS|PASSES|XFAILURES|warnings summary|short test summary info) =+$/,
      read: ({ input }) => readSections(input) && readSections,
    },
    {
      pattern: SUMMARY,
      read([, summary = '']) {
        if (!/passed|failed|error|skipped|no tests|deselected/.test(summary)) return false;
        finish(summary);
        return true;
      },
    },
    {
      pattern: /^ImportError while loading conftest '(.+)'\.$/,
      read([, file]) {
        const read = readFailure(log, log.report({ severity: 'error', file, message: '', fatal: true }));
        return (line) => (/^(?:E| )/.test(line) || FRAME.test(line)) && read(line);
      },
    },
  ];
};
