import { type Family, HAS_POSITION, type Log, type Reader } from '../family.ts';
import { append, type Problem, place } from '../problem.ts';

const EARLY =
  /^(?:syntax error|expected |missing |illegal |no required module|package .* is not in|could not import|too many errors|import cycle|.* not terminated|newline in string)/;

/** Reads a goroutine dump, and places the problem at the first frame in the project. */
export function readGoroutines(log: Log, problem: Problem): Reader {
  let placed = false;
  let inStack = false;
  let lines = 0;
  return (line) => {
    inStack ||= /^(?:goroutine \d+ .*|runtime stack):$/.test(line);
    if (!inStack) {
      if (!line.startsWith('[signal')) append(problem, line.trim());
      return ++lines < 30;
    }
    const [, file, row] = /^\t(.+\.go):(\d+)(?: |$)/.exec(line) ?? [];
    if (!placed && file !== undefined && !file.startsWith('_') && log.isOwn(file)) {
      Object.assign(problem, place(file, row), { otherFiles: undefined });
      placed = true;
    }
    return (
      /^(?:$|\t|goroutine |created by |runtime stack|\.\.\.|\S.*\)$)/.test(line) && !/^(?:--- |ok |FAIL)/.test(line)
    );
  };
}

/** The Go compiler, `go vet`, linters that print as they do, and panics. */
export const go: Family = (log) => {
  const compiled: Problem[] = [];
  const indented =
    (problem: Problem): Reader =>
    (line) => {
      if (line.startsWith('\t')) append(problem, line);
      return line.startsWith('\t');
    };

  return [
    {
      pattern: /^(vet: )?((?:[A-Za-z]:)?[^\s:][^:]*\.go):(\d+):(\d+): (.*)/,
      hint: HAS_POSITION,
      read([, vet, file, line, column, message = '']) {
        const fatal = vet !== undefined || EARLY.test(message);
        const doubt = message === 'too many errors' ? 'dismissed' : 'severity';
        const problem = log.report({ severity: 'error', ...place(file, line, column), message, fatal, doubt });
        if (compiled.length < 10_000) compiled.push(problem);
        return indented(problem);
      },
    },
    {
      // The package's tests did not run, and their failures are still to come.
      pattern: /^FAIL\t\S+ \[(?:build|setup) failed\]$/,
      read() {
        for (const problem of compiled.splice(0)) problem.fatal = true;
        return true;
      },
    },
    {
      pattern: /^(go\.(?:mod|work)):(\d+)(?::(\d+))?: (.*)/,
      read: ([, file, line, column, message = '']) =>
        indented(log.report({ severity: 'error', ...place(file, line, column), message, fatal: true })),
    },
    {
      pattern: /^(?:panic|fatal error): (.+)/,
      read({ input }) {
        const problem = log.report({ severity: 'error', message: input, fatal: true, doubt: 'dismissed' });
        const stack = readGoroutines(log, problem);
        return (line) => {
          if (line.startsWith('goroutine ')) problem.doubt = 'unless-failed';
          return (
            (problem.doubt !== 'dismissed' ||
              /^(?:$|\t|\[signal|runtime stack)/.test(line) ||
              problem.message.includes('stack overflow')) &&
            stack(line)
          );
        };
      },
    },
  ];
};
