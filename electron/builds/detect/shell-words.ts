export interface SimpleCommand {
  /** Without quotes. */
  words: string[];
  /** The same words as they were written. */
  written: string[];
  /** Numbers the parentheses around it, the outermost first. A `cd` holds only inside its own. */
  subshells: number[];
}

const DEEPEST = 16;
const TOKEN = /(?:\d?[<>]&\d|"(?:\\.|[^"\\])*"|'[^']*'|\\.|[^\s;&|()`])+|[;&|()`\n]/gs;
const QUOTED = /"((?:\\.|[^"\\])*)"|'([^']*)'|\\([\s"'])/gs;

function unquote(word: string): string {
  return word.replace(QUOTED, (_, double?: string, single?: string, escaped?: string) =>
    double === undefined ? (single ?? escaped ?? '') : double.replace(/\\(["\\])/g, '$1'),
  );
}

/** Splits a command line well enough to see which programs it names. It is no judge of what may run. */
export function simpleCommands(line: string): SimpleCommand[] {
  let subshells: number[] = [];
  const commands: SimpleCommand[] = [{ words: [], written: [], subshells }];
  for (const { 0: token, index } of line.replace(/\\\r?\n/g, ' ').matchAll(TOKEN)) {
    if (token === '(') subshells = [...subshells.slice(-DEEPEST), index];
    if (token === ')') subshells = subshells.slice(0, -1);
    if (/^[;&|()`\n]$/.test(token)) commands.push({ words: [], written: [], subshells });
    else {
      commands.at(-1)?.written.push(token);
      commands.at(-1)?.words.push(unquote(token));
    }
  }
  return commands.filter(({ words }) => words.length > 0);
}

/** `./node_modules/.bin/tsc.cmd` is `tsc`. */
export function programName(word: string): string {
  return word
    .slice(Math.max(word.lastIndexOf('/'), word.lastIndexOf('\\')) + 1)
    .replace(/\.(cmd|exe|bat|[cm]?js)$/i, '');
}

/** One argument for `sh`, or for cmd.exe, that stays text whatever it holds. */
export function quote(word: string, platform: NodeJS.Platform): string {
  if (/^[\p{L}\p{N}_@:./+=-]+$/u.test(word)) return word;
  if (platform !== 'win32') return `'${word.replaceAll("'", "'\\''")}'`;
  // cmd.exe expands %NAME% even inside quotes, and a line break ends its command.
  const inner = word.replace(/[\r\n]/g, ' ').replace(/(\\*)(["%]|$)/g, (_, slashes: string, mark: string) => {
    return slashes + slashes + (mark === '%' ? '"^%"' : mark + mark);
  });
  return `"${inner}"`;
}
