import type { Family } from '../family.ts';
import { place, severityOf } from '../problem.ts';

const FINDING = /^(\s*)\^(?:-*\^|--) (SC\d+)(?: \((\w+)\))?: (.*)/;
/** After these it cannot parse the script, and checks nothing else. */
const STOPPING_CODE = /^SC10(?:09|4[67]|7[23]|88|89)$/;

export const shellcheck: Family = (log) => [
  {
    pattern: /^In (.+) line (\d+):$/,
    read([, file, line]) {
      let lines = 0;
      return (next) => {
        // The first line is the quoted source.
        if (lines++ === 0) return true;
        const [, margin = '', code, level = 'warning', message = ''] = FINDING.exec(next) ?? [];
        if (code === undefined) return false;
        log.report({
          severity: severityOf(level),
          ...place(file, line, `${margin.length + 1}`),
          code,
          message,
          fatal: STOPPING_CODE.test(code),
        });
        return true;
      };
    },
  },
  {
    // `--format=gcc` calls "info" and "style" a note.
    pattern: /^(.+?):(\d+):(\d+): (error|warning|note): (.*) \[(SC\d+)\]$/,
    hint: /\[SC\d/,
    read([, file, line, column, level, message = '', code = '']) {
      log.report({
        severity: severityOf(level),
        ...place(file, line, column),
        code,
        message,
        fatal: STOPPING_CODE.test(code),
      });
      return true;
    },
  },
];
