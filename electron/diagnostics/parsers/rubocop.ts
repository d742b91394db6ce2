import { type Family } from '../family.ts';
import { place, severityOf } from '../problem.ts';

export const rubocop: Family = (log) => [
  {
    // Gemfile and Rakefile have no extension.
    pattern: /^((?:[A-Za-z]:)?[^\s:][^:]*):(\d+):(\d+): ([IRCWEF]): (\[\w+\] )?(?:([A-Z]\w*(?:\/\w+)+): )?(.*)/,
    hint: /\d: [IRCWEF]: /,
    read([, file, line, column, letter, state, code, message = '']) {
      const problem = {
        severity: severityOf(letter),
        ...place(file, line, column),
        code,
        message,
        fatal: code === 'Lint/Syntax',
      };
      if (state !== '[Corrected] ') log.report(problem);
      let lines = 0;
      // The quoted source may look like anything.
      return (next) => ++lines <= 3 && next !== '' && !/:\d+:\d+: [IRCWEF]: /.test(next);
    },
  },
];
