import { type Family, just } from '../family.ts';
import { append, type Problem, place, severityOf } from '../problem.ts';
import { isCodeFrame, isFrame } from './javascript-stack.ts';

const HEADING = /^(ERROR|WARNING)(?:\[(\w+)\])? in(?: (.*))?$/;
const SUMMARY = /^(?:(\S+) \()?(?:webpack|Rspack) \d\S*\)? compiled (?:successfully|with \d)/;
const MODULE =
  /^((?:\.{0,2}\/|[A-Za-z]:\\|[\w-]+\/).*?\.\w+)(?:\?\S*)?(?: \(.*\))?(?:[ :](\d+):(\d+)(?:-[\d:]+)?|\((\d+),(\d+)\))?$/;
/** Where loaders and the parser name the place, inside the message. */
const INNER_PLACE = /^\[tsl\] \w+ in .*\((\d+),(\d+)\)$|^(?:Module parse failed|SyntaxError): .*\((\d+):(\d+)\)$/;

export const webpack: Family = (log) => {
  let compiling: Problem[] = [];
  /** The problems of each compiler's last finished compilation. */
  const finished = new Map<string, Problem[]>();

  return [
    {
      pattern: HEADING,
      read([, word, kind, subject = '']) {
        const [, file, row, column, typedRow, typedColumn] = MODULE.exec(subject) ?? [];
        const where = place(file, row ?? typedRow, column ?? typedColumn);
        const message = file === undefined ? subject : '';
        // Until the summary, this may be any program's line.
        const problem = log.report({
          severity: severityOf(word),
          ...where,
          code: kind,
          message,
          doubt: file ? undefined : 'dismissed',
        });
        if (compiling.length < 10_000) compiling.push(problem);
        let inMessage = true;
        let ended = false;
        return (line) => {
          if (HEADING.test(line) || SUMMARY.test(line) || (ended && !line.startsWith(' '))) return false;
          ended = line === '';
          if (file === undefined && ended) return false;
          const inner = INNER_PLACE.exec(line)?.slice(1).filter(Boolean);
          if (inner) Object.assign(problem, place(file, inner[0], inner[1]));
          const [, code, text] = /^\s*(TS\d+): (.*)/.exec(line) ?? [];
          problem.code = code ?? problem.code;
          problem.fatal ||= /^Module (?:not found|parse failed|build failed)/.test(line);
          inMessage &&= !isFrame(line) && !isCodeFrame(line) && !/^(?:resolve '| @ |[|>] )/.test(line);
          if (inMessage && !line.startsWith('[tsl] ') && !MODULE.test(line)) append(problem, text ?? line);
          return true;
        };
      },
    },
    {
      pattern: SUMMARY,
      read: just(([, name = '']) => {
        for (const stale of finished.get(name) ?? []) stale.doubt = 'dismissed';
        for (const problem of compiling) problem.doubt = undefined;
        if (finished.size < 100) finished.set(name, compiling);
        compiling = [];
      }),
    },
    {
      // Create React App, Next.js and Angular.
      pattern: /^(?:Compiling\.\.\.$| ?[✓✔] Compiled (?:\/\S* )?in \d|Changes detected\. Rebuilding)/,
      read: just(() => log.restart()),
    },
  ];
};
