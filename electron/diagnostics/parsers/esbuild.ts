import { type Family, just } from '../family.ts';
import { place, severityOf } from '../problem.ts';

/** esbuild, alone or inside Vite, tsup and Angular's builder. */
export const esbuild: Family = (log) => [
  {
    pattern: /^[✘X▲] \[(ERROR|WARNING)\] (.*?)(?: \[([\w -]+)\])?$/,
    read([, word, message = '', code]) {
      const problem = log.report({ severity: severityOf(word), code, message, fatal: true });
      let noted = false;
      return (line) => {
        if (line !== '' && !line.startsWith('  ')) return false;
        const [, file, row, column] = /^ {4}(\S.*):(\d+):(\d+):$/.exec(line) ?? [];
        // Its columns count from 0.
        if (file !== undefined && problem.file === undefined && !noted)
          Object.assign(problem, place(file, row, `${Number(column) + 1}`));
        noted ||= /^ {2}\S/.test(line);
        return true;
      };
    },
  },
  { pattern: /^\[watch\] build started/, read: just(() => log.restart()) },
];
