import type { Family } from '../family.ts';
import { append, type Problem, place, severityOf } from '../problem.ts';

const CATEGORY =
  /^(?:(.+?)(?::(\d+):(\d+))? )?((?:lint|assist|suppressions|internalError|files)\/\S+|format|parse|organizeImports|deserialize|configuration|plugin|project|lint|check|ci)$/;
const CLOSING = /^(?:lint|check|ci|format)$/;

/** Biome: a heading that ends in a bar, then the message behind a sign of its severity, then source and advice. */
export const biome: Family = (log) => [
  {
    pattern: /^(\S[^━]*) ━+$/,
    hint: /━━/,
    read([, heading = '']) {
      const match = CATEGORY.exec(
        heading.replace(/ {2}(?:FIXABLE|INTERNAL|FATAL|DEPRECATED|VERBOSE)\b/g, '').trimEnd(),
      );
      if (!match) return false;
      const [, file, line, column, code = ''] = match;
      const closing = file === undefined && CLOSING.test(code);
      const fatal = /^(?:parse|deserialize|configuration)$/.test(code);
      const problem: Problem = { severity: 'error', ...place(file, line, column), code, message: '', fatal };
      if (!closing) log.report(problem);
      let state: 'before' | 'message' | 'after' = 'before';
      return (next) => {
        if (next !== '' && !next.startsWith('  ')) return false;
        const [, sign, text = ''] = /^ {2}([×✖⚠!iℹ]) (.*)/.exec(next) ?? [];
        if (state === 'before' && sign !== undefined) {
          Object.assign(problem, { severity: severityOf(sign), message: text });
          // Information is no problem, and the last two only repeat one that has its own heading.
          if (/[iℹ]/.test(sign) || /^(?:Code formatting aborted|Biome exited because)/.test(text))
            problem.doubt = 'dismissed';
          state = 'message';
        } else if (state === 'message') {
          if (next === '') state = 'after';
          else append(problem, next.trim());
        }
        return true;
      };
    },
  },
];
