import { revealed } from './hidden-text.ts';

const MAX_JOINED_LINES = 12;
const MAX_JOINED_LENGTH = 1000;

export interface Statement {
  /** From 1. */
  line: number;
  lastLine: number;
  text: string;
  /** Markdown outside a code block. */
  prose: boolean;
  /** Its lines have been given one by one already. */
  regrouped?: true;
}

/** Each line with its continuations, and then each call or paragraph that spans several lines, as one. */
export function* statementsOf(lines: readonly string[], isMarkdown: boolean): Generator<Statement> {
  let fenced = false;
  let group: Statement[] = [];
  let depth = 0;
  function* flush(): Generator<Statement> {
    const [first, last] = [group[0], group.at(-1)];
    if (first && last && first !== last) {
      yield { ...first, lastLine: last.lastLine, text: group.map(({ text }) => text).join(' '), regrouped: true };
    }
    group = [];
    depth = 0;
  }

  for (let index = 0; index < lines.length; index++) {
    const start = index;
    const isFence = isMarkdown && /^[ \t>]{0,12}(?:`{3,12}|~{3,12})[^`]{0,200}$/.test(lines[index] ?? '');
    if (isFence) fenced = !fenced;
    const prose = isMarkdown && !fenced;
    const pieces: string[] = [];
    let piece = isFence ? '' : tidy(lines[index]);
    for (
      let joined = continued(piece, lines[index + 1]);
      joined !== undefined;
      joined = continued(piece, lines[index + 1])
    ) {
      pieces.push(joined);
      piece = tidy(lines[++index]);
    }
    const whole = [...pieces, piece].join('').trim();
    // A table's bars are no pipes, unless they are escaped or in a code span.
    const isRow = prose && whole.startsWith('|') && whole.endsWith('|');
    const text = isRow
      ? whole.replace(/`[^`]{0,500}`|\\?\|/g, (part) => (part === '|' ? ';' : part.replaceAll('\\|', '|')))
      : whole;
    if (text === '' || (prose && /^(?:[-*+#|]|\d+[.)] )/.test(whole))) yield* flush();
    if (text === '') continue;

    const statement = { line: start + 1, lastLine: index + 1, text, prose };
    yield statement;
    group.push(statement);
    depth += (text.match(/[([]|= ?@?\{$/g)?.length ?? 0) - (text.match(/[)\]]|^\};?$/g)?.length ?? 0);
    // A comment wraps like a paragraph. The body of a callback is no part of the call that takes it.
    const open = prose || /^(?:#|\/\/|\*) /.test(text) || (depth > 0 && !/(?:=>|\)) ?\{$/.test(text));
    const chained = /^\s{0,80}\.(?:then|pipe)\(/.test(lines[index + 1] ?? '');
    if (!(open || chained) || group.length === MAX_JOINED_LINES || text.length > MAX_JOINED_LENGTH) yield* flush();
  }
  yield* flush();
}

function tidy(line = ''): string {
  return revealed(line)
    .replace(/\s{2,}|[^\S ]/g, ' ')
    .trimEnd();
}

/** The line as it joins the next, if it does: in a shell, in PowerShell or cmd, or by an operator at either side. */
function continued(line: string, next: string | undefined): string | undefined {
  if (next === undefined) return undefined;
  const end = line.slice(-3);
  if (/(?:\\| `|\^)$/.test(end)) return line.slice(0, -1);
  const isTableRow = /^ ?\|/.test(line) && end.endsWith('|');
  if (isTableRow || end === ': |') return undefined;
  if (/(?:\||&&|["'] ?\+)$/.test(end)) return `${line} `;
  return line !== '' && /^\s{0,80}\| ?\w/.test(next) && !next.trimEnd().endsWith('|') ? `${line} ` : undefined;
}

const HOME =
  /\$\$?HOME\b|\$\(HOME\)|\$\{HOME(?::[?-][^}]{0,40})?\}|\$\{?env:(?:USERPROFILE|HOME)\b\}?|%USERPROFILE%|(?:\b(?:pathlib\.)?Path\.home|(?:\b\w{1,10}\.|require\((?:node:)?os\)\.)?\bhomedir)\(\)|process\.env\.(?:HOME|USERPROFILE)\b|os\.(?:environ(?:\[|\.get\()|getenv\()(?:HOME|USERPROFILE)[\])]/gi;

const APP_DATA =
  /(?:\$\{?env:|process\.env\.)(?:LOCAL)?APPDATA\b\}?|%(?:LOCAL)?APPDATA%|os\.(?:environ(?:\[|\.get\()|getenv\()(?:LOCAL)?APPDATA[\])]/gi;

/** A path that is put together from the home folder, by a call or by operators. */
const JOINED_FROM_HOME =
  /\b(?:(?:os\.)?path\.)?(?:join|resolve|Path)\((~[\w./ -]{1,120})\)|\bJoin-Path (~[\w./-]{0,60} [\w.][\w./-]{0,60})|~[\w./-]{0,60}(?: [/+] [\w./-]{1,60}){1,8}/gi;

/**
 * One spelling for what can be written in many: without quotes, so that `c"ur"l`, `'cu' + 'rl'` and `["curl", "-s"]`
 * read as a shell would see them, with forward slashes, and with `~` for the home folder.
 */
export function plainForm(text: string): string {
  return text
    .replace(/(?<=[(=[]|[,=] )(?:[frb]|rb|fr|rf)(?=["'])/g, '')
    .replace(/["'] ?\+ ?["']/g, '')
    .replace(/(?<=["')]), ?| ?, ?(?=["'])|\$\{?IFS\}?/g, ' ')
    .replace(/["']|(?<=\w)[`^](?=\w)/g, '')
    .replace(/(?<= )\\\\(?=[\w.-]{3,80}\\\w)/g, 'smb://')
    .replace(/\\\\?/g, '/')
    .replace(/\[(?:System\.)?Environment\]::GetFolderPath\((\w{1,30})\)/gi, (_, folder: string) =>
      /Data$|^Startup/i.test(folder) ? `~/AppData/${folder}` : `~/${folder}`.replace('/UserProfile', ''),
    )
    .replace(APP_DATA, '~/AppData')
    .replace(HOME, '~')
    .replace(/\$?\{(?:\w{1,30}:?-)?~\}/g, '~')
    .replace(/\b(?:os\.path\.abspath|path\.resolve)\((?:(?:os|path)\.sep|\/)\)/g, '/')
    .replace(/\$\{?XDG_CONFIG_HOME\b(?::-[^}]{0,40})?\}?/g, '~/.config')
    .replace(/(?:os\.path\.)?expanduser\((~[^()]{0,100})\)/g, '$1')
    .replace(/(?:pathlib\.)?Path\((~[^()]{0,100})\)\.expanduser\(\)/g, '$1')
    .replace(JOINED_FROM_HOME, (whole, call?: string, cmdlet?: string) =>
      (call ?? cmdlet ?? whole).replace(/ (?:[/+] )?/g, '/'),
    )
    .replace(/(?<![\w\])])\((~\/[\w./-]{1,120})\)(?=\.)/g, '$1')
    .replace(/\/(?:\.?\/){1,20}(?<!:\/\/\/?)/g, '/')
    .replace(/ {2,}/g, ' ');
}
