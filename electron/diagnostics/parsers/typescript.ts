import { type Family, HAS_POSITION, just, type Reader } from '../family.ts';
import { append, type Place, place, severityOf } from '../problem.ts';

/** Codes in the range of syntax errors that the type checker reports, along with all the others. */
const CHECKER_CODES = new Set([
  1016, 1117, 1149, 1192, 1202, 1203, 1205, 1208, 1219, 1238, 1239, 1240, 1241, 1259, 1261, 1270, 1272, 1284, 1286,
  1287, 1294, 1295, 1308, 1309, 1320, 1323, 1340, 1343, 1345, 1355, 1360, 1361, 1362, 1371, 1375, 1378, 1448, 1470,
  1479, 1484, 1485, 1541, 1542, 1543,
]);
/** Syntax (JSX too), missing global types, and the configuration. */
const STOPPING_CODE =
  /^(?:1\d{3}|1700[28]|1701[45]|2657|2809|2318|2688|5\d{3}|6046|605[349]|620\d|630[46]|631\d|1800[23])$/;

/** Whether tsc checks no types while this error stands. */
function stopsTypeScript(code: string): boolean {
  const digits = code.slice(2);
  return STOPPING_CODE.test(digits) && !CHECKER_CODES.has(Number(digits));
}

/** tsc and its wrappers, plain and pretty. */
export const typescript: Family = (log) => {
  function report(where: Place, word: string | undefined, code = '', message = ''): Reader {
    const fatal = where.file === undefined || stopsTypeScript(code);
    const problem = log.report({ severity: severityOf(word), ...where, code, message, fatal });
    let inMessage = true;
    return (line) => {
      if (line === '') inMessage = false;
      else if (!inMessage)
        return /^(?: *\d+(?: |$)| +~+$| {4}| {2}\S.*:\d+:\d+(?: - |$))/.test(line) && !/ error /.test(line);
      else if (line.startsWith('  ')) append(problem, line);
      else return false;
      return true;
    };
  }

  return [
    {
      pattern: /^(\S.*?)(?:\((\d+),(\d+)\):|:(\d+):(\d+) -) (error|warning) (TS\d+): (.*)/,
      hint: HAS_POSITION,
      read: ([, file, line, column, prettyLine, prettyColumn, word, code, message]) =>
        report(place(file, line ?? prettyLine, column ?? prettyColumn), word, code, message),
    },
    {
      pattern: /^(error|warning) (TS\d+): (.*)/,
      read: ([, word, code, message]) => report({}, word, code, message),
    },
    {
      pattern:
        /^\[?\d\d?[:.]\d\d[:.]\d\d(?:\s?[AP]M)?\]? (?:- )?(?:File change detected\. Starting|Starting compilation in watch)/,
      read: just(() => log.restart()),
    },
  ];
};
