import { countOf, type Family, just } from '../family.ts';
import { append, type Place, type Problem, place } from '../problem.ts';
import { placeByJavaFrames, placeInSources } from './java.ts';

/** Gradle's own failures and its test reports. The compilers that it runs print their own formats. */
export const gradle: Family = (log) => {
  const home = log.folder();
  let where: Place = {};

  return [
    {
      pattern: /^> Task ((?::[\w.-]+)*):[\w-]+(?: [A-Z-]+)?$/,
      read: just(([, project = '']) => {
        log.setFolder(project === '' ? home : { path: home.path + project.replaceAll(':', '/'), guesses: [] });
      }),
    },
    {
      pattern: /^((?:\w+\.)*)([A-Z][\w$]*)( > .+) FAILED$/,
      read([, prefix = '', owner = '', rest = '']) {
        const problem: Problem = log.report({ severity: 'error', test: prefix + owner + rest, message: '' });
        const isFrame = placeByJavaFrames(problem);
        return (line) => {
          if (!line.startsWith('    ')) return false;
          // The short form of a failure names the file without its package.
          const [, text = line, file, row] = /^(.*) at (\w+\.\w+):(\d+)$/.exec(line) ?? [];
          if (file !== undefined && problem.file === undefined) {
            placeInSources(problem, prefix, file, row);
            problem.searchIn = 'src';
          }
          if (!isFrame(line)) append(problem, text.trim());
          return true;
        };
      },
    },
    {
      pattern: /^(\d+) tests? completed(.*)/,
      read: just(([, all, summary = '']) => {
        // It is printed only when a test fails, so a green run has no counts.
        const failed = countOf(summary, 'failed');
        const skipped = countOf(summary, 'skipped');
        log.finishTests({ passed: Number(all) - failed - skipped, failed, skipped });
      }),
    },
    {
      pattern: /^(?:Build file|Settings file|Script) '(.+)' line: (\d+)$/,
      read: just(([, file, line]) => {
        where = place(file, line);
      }),
    },
    {
      pattern: /^\* What went wrong:$/,
      read() {
        const problem = log.report({ severity: 'error', ...where, message: '', fatal: true, doubt: 'last-resort' });
        where = {};
        return (line) => {
          if (/^(?:\* Try:|BUILD FAILED)/.test(line)) return false;
          append(problem, line);
          return true;
        };
      },
    },
    { pattern: /^Change detected, executing build/, read: just(() => log.restart()) },
  ];
};
