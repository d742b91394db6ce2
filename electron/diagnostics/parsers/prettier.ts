import { type Family, just } from '../family.ts';
import { place } from '../problem.ts';

export const prettier: Family = (log) => {
  let checking = false;
  return [
    {
      pattern: /^Checking formatting\.\.\.$/,
      read: just(() => {
        checking = true;
      }),
    },
    {
      pattern: /^\[warn\] (.+)/,
      read([, file = '']) {
        if (file.startsWith('Code style issues')) checking = false;
        if (!checking || /^Ignored unknown| is deprecated|\.$/.test(file)) return false;
        log.report({ severity: 'warning', file, message: `${file} is not formatted as Prettier would.` });
        return true;
      },
    },
    {
      pattern: /^\[error\] ([^:]+(?::\\[^:]+)?): (\w*Error: .*?)(?: \((\d+):(\d+)\))?$/,
      read([, file, message = '', line, column]) {
        log.report({ severity: 'error', ...place(file, line, column), message, fatal: true });
        return (next) => /^\[error\](?:$| [ >] *\d* ?\|)/.test(next);
      },
    },
  ];
};
