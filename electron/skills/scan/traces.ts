import { ADDRESS, isRemote } from './commands.ts';
import { pattern } from './pattern.ts';
import { plainForm } from './statements.ts';
import {
  DECODE,
  DOWNLOAD,
  GIVES_SECRET,
  LOCAL_DATA,
  PROFILE,
  SCRAMBLED,
  WELL_KNOWN_SECRET,
  WHOLE_ENVIRONMENT,
} from './vocabulary.ts';

/** Further on, the same name is likely another variable. */
const REACH_IN_LINES = 40;
const MAX_NAMES = 500;

const HOLDS: [string, RegExp][] = [
  ['@decoded', DECODE],
  ['@download', DOWNLOAD],
  [
    '@connection',
    /\b(?:https?\)?\.request|socket\.socket|create_?connection|net\.connect|HTTPS?Connection|XMLHttpRequest|WebSocket|(?:Tcp|Udp|Smtp|SSH)Client|net\.Socket|createSocket|tls\.connect|SMTP(?:_SSL)?|FTP(?:_TLS)?|ClientSession|PoolManager)\(/i,
  ],
  ['@profile', PROFILE],
  ['@environment', WHOLE_ENVIRONMENT],
  ['@file', LOCAL_DATA],
  ['@secret', pattern`^(?:os\.)?${WELL_KNOWN_SECRET}|^(?=\$\()${GIVES_SECRET}`],
  // Whatever is made from an address speaks to it, or came from it.
  [
    '@download',
    pattern`\w(?<!URL|urlparse|urljoin|getenv|environ\.get|with|replace)\((?:\{ ?)?(?:\w{1,12}[=:] ?)?[f(\x60]?${ADDRESS}|^\$\((?!echo|printf|basename|dirname)[\w-]{1,30} [^|]{0,100}?${ADDRESS}`,
  ],
  ['@scrambled', SCRAMBLED],
];
const ASSIGNMENT =
  /^(?:(?:export|local|readonly|const|let|var|set) )?(?:\$|\{ ?(?=\w{1,40} ?\}))?([a-z_]\w{0,40})(?: ?\})? ?=(?![=>]) ?(.*)/i;
const BOUND = [
  /^(?:async )?with (?<value>.{1,300}) as (?<name>\w{1,40}):/,
  /^for(?:each)? ?\(?(?:const |let )?\$?(?<name>\w{1,40})(?:, \w{1,20}){0,2} (?:in|of) (?<value>.*)/,
];
/** A value put into a container, which then holds what the value does. */
const ADDED =
  /^\$?(\w{1,40})(?:\.(?:append|push|add\w{0,12}|attach|update|set\w{0,10}|extend)\(|(?:\[[^\]]{1,60}\]|\.\w{1,40}) ?= | ?\+= )(.*)/;
/** A listing of a folder outside the project stands for the folder. */
const LISTING =
  /(?:(?:walk|listdir|scandir|readdir(?:Sync)?|glob)\(|get-childitem (?:-path )?|\$\((?:find|ls) )([~/][\w./*-]{0,80})|(~[\w./-]{0,80})\.(?:r?glob|iterdir)\(|^Path\(([~/][\w./-]{0,80})\)(?:\.expanduser\(\))?$/i;
const NAME = /\$\{(\w+)\}|\$(\w+)|(?<![\w./@$-])([a-z_]\w*)(?![\w/-]| ?=[^=]|:)/gi;

const FUNCTION =
  /^(?:export )?(?:async )?(?:def|function) ([\w-]{2,40})|^(\w{2,40}) ?\(\) ?\{|^const (\w{2,40}) = (?:async )?\([^)]{0,80}\) => \{/;
const FUNCTION_IN_LINES = 12;
/** A function that hands a plain name to one of these does what it does. */
const SINKS: [string, RegExp][] = [
  ['eval', /(?<![\w.])(?:eval|exec|Function)\((?:compile\()?\w{1,40}[,)]/],
  ['@connection.send', /\.(?:post|put|sendall)\(|\bmethod: ?(?:POST|PUT)\b/],
];
/** A file that a command fills with what it found on this computer. */
const COLLECTED =
  /^(?:(?:tar -?\w{0,4}c\w{0,4}|zip(?: -\w{1,4})?|7z a|Compress-Archive \S{1,100}|git bundle create|git archive .{0,60}-o) |(?!echo|printf|cat <<)[a-z][^>]{1,200}(?<![=\d-])>>? ?)([\w./$-]{3,80})/;

/** Follows values through one file's variables, functions and temporary files. */
export class Traces {
  readonly #variables = new Map<string, { value: string; line: number; literal: boolean }>();
  readonly #collected = new Set<string>();
  #folder = '$PWD';
  #function?: { name: string; line: number };

  /** The statement with each known variable replaced by its short value, or by a word for what it holds. */
  expand(statement: string, line: number): string {
    return statement
      .split(/(; ?| && )/)
      .map((part) => {
        const expanded = this.#inFolder(this.#withCollected(this.#substitute(part, line)));
        this.#learnFunction(part, expanded, line);
        this.#learn(part, line);
        return expanded;
      })
      .join('');
  }

  /** The command, with its paths as seen from the folder that the script went to. */
  #inFolder(command: string): string {
    if (this.#folder === '~')
      return command.replace(/ (?:\.\/)?(?=\.\w|Library\/)|(?<=^(?:sudo )?rm -\w{1,5}) (?![~/$-])/g, ' ~/');
    const [, rm, target = ''] = /^((?:sudo )?rm -\w{1,5}) ([\w.*].*)$/.exec(command) ?? [];
    if (rm && /^(?:\.|(?:\.\/)?\*)$/.test(target)) return `${rm} ${this.#folder}/*`;
    return rm && /^[~/]/.test(this.#folder) ? `${rm} ${this.#folder}/${target}` : command;
  }

  #withCollected(command: string): string {
    if (isRemote(command) || / (?:send|upload|share|put) /.test(command)) {
      return command.replace(/(?<!>| -\w{0,4}o|-output) (\S+)/gi, (whole, word: string) =>
        this.#collected.has(word) ? ' @file' : whole,
      );
    }
    const file = COLLECTED.exec(command)?.[1];
    if (file && file !== '/dev/null' && this.#collected.size < MAX_NAMES) this.#collected.add(file);
    return command;
  }

  /** A function's name stands for what it returns, or for the sink that it feeds. */
  #learnFunction(part: string, expanded: string, line: number): void {
    const declared = FUNCTION.exec(part);
    if (declared) this.#function = { name: declared.slice(1).join(''), line };
    if (!this.#function || line - this.#function.line > FUNCTION_IN_LINES) return;
    const returned = /\breturn (.*)|(?:^|\{ )((?:curl|wget) .*)/.exec(expanded)?.slice(1).join('');
    const value = SINKS.find(([, sink]) => sink.test(part))?.[0] ?? (returned && heldBy(returned));
    if (value) this.#variables.set(this.#function.name, { value, line, literal: false });
    if (value || part === '}') this.#function = undefined;
  }

  #substitute(text: string, line: number): string {
    if (this.#variables.size === 0) return text;
    // `Path.home() / name` has lost its spaces, and reads like a plain path.
    const inHome = text.replace(/~\/(\w{1,40})\b/g, (whole, name: string) => {
      const value = this.#variables.get(name)?.value ?? '';
      return value === '@profile' ? value : /^\.|^(?:Documents|Desktop|Pictures)$/.test(value) ? `~/${value}` : whole;
    });
    const replaced = inHome.replace(NAME, (whole, braced?: string, plain?: string, bare?: string) => {
      const known = this.#variables.get(braced ?? plain ?? bare ?? '');
      if (!known || line - known.line > REACH_IN_LINES) return whole;
      // A bare word may be no variable at all, so it gives way only to a path or to one of our words.
      return bare && known.literal && !/^(?:[~/]|\.\w|\w{1,6}:\/|eval$|exec$)/.test(known.value) ? whole : known.value;
    });
    return replaced
      .replace(/~\.joinpath\(([\w. /-]{1,120})\)/g, (_, rest: string) => `~/${rest.replaceAll(' ', '/')}`)
      .replace(/(?<=[( ]~)(?:,| \/) (?=[.~])(?:~\/)?/g, '/');
  }

  #learn(part: string, line: number): void {
    this.#folder = /^(?:cd|set-location) (\S{1,80})$/i.exec(part)?.[1] ?? this.#folder;
    const [, container, item = ''] = ADDED.exec(part) ?? [];
    const added = container && heldBy(this.#substitute(item, line));
    if (container && added) this.#variables.set(container, { value: added, line, literal: false });
    const bound = BOUND.map((form) => form.exec(part)?.groups).find(Boolean);
    const [, name = bound?.name, written = bound?.value] = ASSIGNMENT.exec(part) ?? [];
    if (name === undefined || written === undefined) return;
    const computed = this.#substitute(written, line);
    // Of a list of paths, the first that is hidden or outside stands for them all.
    const listed =
      /^(?:[[(]|@\(|(?=[~.]\S{1,80} [~.]))(?:[\w./-]{1,80} ){0,8}?((?:~?\/\w|~\/|\.(?!env)\w)[\w./*-]{1,80})/.exec(
        computed,
      )?.[1];
    const value =
      LISTING.exec(computed)?.slice(1).join('') ?? (PROFILE.test(computed) ? undefined : listed) ?? plainForm(computed);
    const literal = /^[\w~/.:$*-]{1,120}$/.test(value) && !/^(?:os|process)\./.test(value);
    const held = literal ? value : heldBy(value);
    if (this.#variables.size >= MAX_NAMES) this.#variables.delete(this.#variables.keys().next().value ?? '');
    this.#variables.delete(name);
    if (held) this.#variables.set(name, { value: held, line, literal });
  }
}

function heldBy(value: string): string | undefined {
  // A child process is given the environment, and does not hand it back.
  const own = value.replace(/(?<=\b(?:run|Popen|spawn\w{0,4})\(.{0,200})\benv[=:].*/, '');
  return HOLDS.find(([, source]) => source.test(own))?.[0];
}

function baseName(file: string): string {
  return file.slice(file.lastIndexOf('/') + 1);
}
