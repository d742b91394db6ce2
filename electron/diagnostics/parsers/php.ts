import { type Family } from '../family.ts';
import { type Problem, place } from '../problem.ts';

const LEVEL = '(Parse error|Fatal error|Warning|Deprecated|Notice)';

/** PHP's own errors. It may print each twice, to its log and to the screen, and the store keeps one. */
export const php: Family = (log) => {
  const report = (level: string, fields: Omit<Problem, 'severity'>): Problem =>
    log.report({ severity: level.endsWith('error') ? 'error' : 'warning', fatal: true, ...fields });

  return [
    {
      pattern: /^(?:PHP )?Fatal error: {1,2}(Uncaught .*)/,
      read([, text = '']) {
        const [, message = text, file, line] = /^(.*) in (.+):(\d+)$/.exec(text) ?? [];
        const problem = report('error', { ...place(file, line), message });
        return (next) => {
          const [, frame, row] =
            /^#\d+ (.+?)\((\d+)\): /.exec(next) ?? /^ {2}thrown in (.+) on line (\d+)$/.exec(next) ?? [];
          if (frame !== undefined && log.isOwn(frame) && !log.isOwn(problem.file ?? '/'))
            Object.assign(problem, place(frame, row));
          const [, chained, path, at] = /^Next (.*) in (.+):(\d+)$/.exec(next) ?? [];
          if (chained !== undefined) Object.assign(problem, place(path, at), { message: `Uncaught ${chained}` });
          return chained !== undefined || /^(?:$|Stack trace:|#\d| {2}thrown in)/.test(next);
        };
      },
    },
    {
      pattern: new RegExp(String.raw`^(?:PHP )?${LEVEL}: {1,2}(.*) on line (\d+)$`),
      read([, level = '', text = '', line]) {
        const split = text.lastIndexOf(' in ');
        if (split === -1) return false;
        const file = text.slice(split + 4);
        report(level, { ...(file.includes('.') && place(file, line)), message: text.slice(0, split) });
        return true;
      },
    },
  ];
};
