import { ADDRESS, isRemote, TEXT_FUNCTION } from './commands.ts';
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
    pattern`\w(?<!${TEXT_FUNCTION})\((?:\{ ?)?(?:\w{1,12}[=:] ?)?[f(\x60]?${ADDRESS}|^\$\((?!echo|printf|basename|dirname)[\w-]{1,30} [^|]{0,100}?${ADDRESS}`,
  ],
  ['@scrambled', SCRAMBLED],
];
const ASSIGNMENT =
  /^(?:(?:then|else|do|export|local|readonly|const|let|var|set) ){0,2}(?:\$|[{[] ?(?:\w{1,40}: )?)?([a-z_]\w{0,40})(?:,[\w ,]{1,60})?(?: ?[}\]])?(?:: [\w[\]<>]{1,30})? ?=(?![=>]) ?(.*)/i;
const BOUND = [
  /^(?:async )?with (?<value>.{1,300}) as (?<name>\w{1,40}):/,
  /^for(?:each)? ?\(?(?:const |let )?\$?(?<name>\w{1,40})(?:, \w{1,20}){0,2} (?:in|of) (?<value>.{1,400}?)(?::$|\) \{?(?:$|\w)|$)/,
];
/** A value put into a container, which then holds what the value does. */
const ADDED =
  /^\$?(\w{1,40})(?:\.(?:append|push|add\w{0,12}|attach|update|set\w{0,10}|extend)\(|(?:\[[^\]]{1,60}\]|\.\w{1,40}) ?= | ?\+= )(.*)/;
/** A listing of a folder outside the project stands for the folder. */
const LISTING =
  /(?:(?:walk|listdir|scandir|readdir(?:Sync)?|glob)\(|get-childitem (?:-path )?|\$\((?:find|ls) )([~/][\w./*-]{0,80})|(~[\w./-]{0,80})\.(?:r?glob|iterdir)\(|^Path\(([~/][\w./-]{0,80})\)(?:\.expanduser\(\))?$/i;
/** Of a list of paths, the first that is hidden or outside stands for them all. */
const LISTED_PATH =
  /^(?:[[(]|@\(|(?=[~.]\S{1,80} [~.]))(?:[\w./-]{1,80} ){0,8}?((?:~?\/\w|~\/|\.(?!env)\w)[\w./*-]{1,80})/;
const MADE_FROM_HOME = /(?<=\b(?:join|resolve|Path|expand\w{4})\(|^\(?|=> )~[\w./-]{0,80}/i;
/** An archive that is being filled, by its file or buffer. */
const PACKED = /\b(?:tarfile\.open|ZipFile|GzipFile)\((?:\w{1,10}=)?(\w{1,40})\b.{0,20}[ =][wa]\b/;
const NAME = /\$\{(\w+)\}|\$(\w+)|(?<![\w./@$-])([a-z_]\w*)(?![\w/-]| ?=[^=]|:)/gi;

const FUNCTION =
  /^(?:export )?(?:async )?(?:def|function) ([\w-]{2,40})|^(\w{2,40}) ?\(\) ?\{|^const (\w{2,40}) = (?:async )?\([^)]{0,80}\) => \{/;
const FUNCTION_IN_LINES = 12;
/** A function that hands a plain name to one of these does what it does. */
const SINKS: [string, RegExp][] = [
  ['exec', /(?<![\w.])(?:eval|exec|Function)\((?:compile\()?\w{1,40}[,)]/],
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
        // The body of a loop may stand on the line that binds its name.
        if (/^for(?:each)? ?\(/.test(part)) this.#learn(part, line);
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
    return rm && /^[~/]/.test(this.#folder) ? `${rm} ${this.#folder.replace(/\/$/, '')}/${target}` : command;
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
      return value === '@profile' ? value : value.startsWith('.') ? `~/${value}` : whole;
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
    const archive = PACKED.exec(part)?.[1];
    if (archive) this.#variables.set(archive, { value: '@file', line, literal: false });
    const [, container, item = ''] = ADDED.exec(part) ?? [];
    const added = container && heldBy(this.#substitute(item, line));
    if (container && added) this.#variables.set(container, { value: added, line, literal: false });
    const bound = BOUND.map((form) => form.exec(part)?.groups).find(Boolean);
    const [, name = bound?.name, written = bound?.value] = ASSIGNMENT.exec(part) ?? [];
    if (name === undefined || written === undefined) return;
    // Names picked out of the environment are single settings.
    if (/^\w{3,5} \{[^.]{1,200}\} ?= ?process\.env\b/.test(part)) return;
    const computed = this.#substitute(written, line);
    const listed = LISTED_PATH.exec(computed)?.[1];
    const value =
      LISTING.exec(computed)?.slice(1).join('') ?? (PROFILE.test(computed) ? undefined : listed) ?? plainForm(computed);
    const literal = /^[\w~/.:$*-]{1,120}$/.test(value) && !/^(?:os|process)\./.test(value);
    // Whatever else is made from a path in the home folder is taken for that path.
    const inHome = literal || heldBy(value) ? undefined : MADE_FROM_HOME.exec(value)?.[0];
    const held = literal ? value : (heldBy(value) ?? inHome);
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
