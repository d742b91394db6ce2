import { type Family, HAS_POSITION, type LineForm } from '../family.ts';
import { append, type Problem, place, severityOf, takeCode } from '../problem.ts';

const FILE = String.raw`(?:file:\/\/\/?)?(?:[A-Za-z]:)?[^\s:"'<>|*?=#[({][^:"<>|*?=\t]*`;
const LINE = new RegExp(
  String.raw`^(${FILE})(?::(\d+)(?:[:.](\d+))?(?:-[\d:.]+)?(?::| -|(?<=:\d+:\d+))|\((\d+)(?:, ?(\d+))?\):) +(\S.*)`,
);
const LABEL =
  /^\[?(fatal error|fatal|error|warning|warn|note|info|information|hint|help|remark|debug)(?:\]:?| ?\[([^\]]+)\]:?| ([A-Z]+\d+):|:| -| (?=[A-Z]+\d)) *(.*)/i;
const BARE_NAME = /(?:^|[\\/])(?:[A-Z]\w*file|BUILD|WORKSPACE)$/;
const HOST = /^(?:[\w-]+\.)+(?:com|org|net|io|dev|app|local|internal|ru)$/;
/** What follows a location in a stack frame or in a compiler's trail of context. */
const CONTEXT = /^(?:in [`'\w<]|In |at |\+0x|required (?:from|by|for) |recursively required|from )/;

/** Text before a path, as in "Compiling src/a.x:1:2", would pass for a folder's name with a space in it. */
function isPath(text: string, labelled: boolean): boolean {
  if (HOST.test(text) || !(/\.[A-Za-z][\w+]{0,11}$/.test(text) || BARE_NAME.test(text))) return false;
  if (/ (?:\.{0,2}[\\/]|- )|^(?:at|from|in|[\d/.-]{8,}|[A-Z]{4,}|[^\p{L}\p{N}./\\~_@$]+) /u.test(text)) return false;
  return labelled || /^[^ ]*(?:[\\/]|$)/.test(text);
}

/** `file:line:column: message` from any tool that no other family knows. */
export const generic: Family = (log) => {
  const read: LineForm['read'] = ([, file = '', row, at, bracketRow, bracketAt, text = '']) => {
    const [, word, bracketed, code = bracketed, message = text] = LABEL.exec(text) ?? [];
    if (!isPath(file, word !== undefined) || CONTEXT.test(text)) return false;
    if (word !== undefined && !/^[few]/i.test(word)) return true;
    const where = place(file, row ?? bracketRow, at ?? bracketAt);
    const problem: Problem = {
      severity: severityOf(word),
      ...where,
      code,
      message,
      fatal: /^fatal|syntax error/i.test(text),
    };
    // With neither a severity nor a column, it may be a line of a log or of grep.
    if (word === undefined) problem.doubt = where.column === undefined ? 'last-resort' : 'severity';
    if (word === undefined && !log.isOwn(file)) return false;
    if (code === undefined) takeCode(problem, / \[([\w@/.=+-]+)\]$/);
    log.report(problem);
    if (word === undefined) return true;
    return (line) => {
      if (!/^ {2,}\S/.test(line) || HAS_POSITION.test(line)) return false;
      // Quoted source and its carets say nothing that the place does not.
      if (!/^[\s\d]*[|^~]/.test(line)) append(problem, line);
      return true;
    };
  };
  return [{ pattern: LINE, hint: HAS_POSITION, read }];
};
