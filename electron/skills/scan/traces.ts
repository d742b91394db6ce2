import type { ScanRule } from '#shared/domain/skill-scan.ts';
import { pattern } from './pattern.ts';
import { plainForm } from './statements.ts';
import {
  DECODE,
  DOWNLOAD,
  INTERPRETER,
  PROFILE,
  READ_FILE,
  SHELL,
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
    /\b(?:https?\)?\.request|socket\.socket|create_?connection|net\.connect|HTTPS?Connection|XMLHttpRequest|WebSocket)\(/i,
  ],
  ['@profile', PROFILE],
  ['@environment', WHOLE_ENVIRONMENT],
  ['@file', READ_FILE],
  ['@secret', pattern`^(?:os\.)?${WELL_KNOWN_SECRET}`],
];
const ASSIGNMENT =
  /^(?:(?:export|local|readonly|const|let|var|set) )?(?:\$|\{ ?(?=\w{1,40} ?\}))?([a-z_]\w{0,40})(?: ?\})? ?=(?![=>]) ?(.*)/i;
const BOUND = [
  /^(?:async )?with (?<value>.{1,300}) as (?<name>\w{1,40}):/,
  /^for \(?(?:const )?\$?(?<name>\w{1,40})(?:, \w{1,20}){0,2} (?:in|of) (?<value>.*)/,
];
/** A value put into a container, which then holds what the value does. */
const ADDED =
  /^\$?(\w{1,40})(?:\.(?:append|push|add\w{0,12}|attach|update|set\w{0,10}|extend)\(|(?:\[[^\]]{1,60}\]|\.\w{1,40}) ?= | ?\+= )(.*)/;
const ALL_OF_HOME = /(?:walk|listdir|scandir|readdirSync)\(~\)|~\.(?:r?glob|iterdir)\(/;
const NAME = /\$\{(\w+)\}|\$(\w+)|(?<![\w./@$-])([a-z_]\w*)(?![\w/-]| ?=[^=]|:)/gi;

const OUTPUT =
  / (?:-[a-z]{0,5}o|--output(?:-document)?|-outfile|-destination)[ =]([^ ;|&)`]{1,200})|(?<![=-])> ?([^ ;|&)`]{1,200})|(?:urlretrieve|downloadfile)\(\S{1,300} ([^ )]{1,200})\)/gi;
const ADDRESS = /https?:\/\/[^ ;|&)`?/]{1,200}\/[^ ;|&)`?]{1,300}/gi;
const NEVER_RUN = /^\/dev\/null$|\.json$/;
/** The folder that an archive is unpacked into. */
const UNPACKED = /\b(?:tar\b.{0,80} -C|unzip\b.{0,80} -d|expand-archive\b.{0,80} -destinationpath) ([^ ;|&)`]{2,200})/i;
const WRITTEN = /\b(?:writeFile(?:Sync)?|createWriteStream|open|Path)\(([^ ),]{1,200})/;
/** Code that runs a value is suspect so soon after a download, by whatever way the value came. */
const EVALUATES = /(?:(?<![\w.])(?:eval|exec|new Function)|runIn\w{1,10}Context)\(\w|\b(?:iex|invoke-expression) \$/i;
const SOON_IN_LINES = 8;
const RUNS = new RegExp(
  pattern`(?:(?<![\w.-])(?:${SHELL}|${INTERPRETER}|source|start-process(?! msiexec)|start|import-module|invoke-item|msiexec(?:\.exe)?(?: -argumentlist)? /i|java|chmod (?:[ugoa]{0,3}\+r?w?x|0?7\d\d))(?: -\w{1,20}(?: bypass)?){0,4} (?:< ?)?
    |(?:^|[;&|] ?|\x60)(?:sudo |nohup )?(?:[.&] |(?=[.~$]?/|\$\w))|\b(?:system|run|(?:subprocess\.|check_)call|Popen|startfile|run_path|load_source|CDLL|require|import|fork|exec\w{0,8}|spawn\w{0,4})\(\[?)(?=([^ ;|&)\]\x60,]{1,200}))`,
  'gi',
);

/** Follows values through one file's variables, and downloads into the files that they are saved as. */
export class Traces {
  readonly #variables = new Map<string, { value: string; line: number; literal: boolean }>();
  readonly #saved = new Map<string, ScanRule>();

  #openedFile?: string;
  #unpackedInto?: string;
  #folder = '$PWD';
  #downloadedAt = Number.NEGATIVE_INFINITY;

  /** The statement with each known variable replaced by its short value, or by a word for what it holds. */
  expand(statement: string, line: number): string {
    return statement
      .split(/(; ?| && )/)
      .map((part) => {
        const expanded = this.#substitute(part, line).replace(
          /^((?:sudo )?rm -\w{1,5}) (?:\.|(?:\.\/)?\*)$/,
          (_, rm: string) => `${rm} ${this.#folder}/*`,
        );
        this.#learn(part, line);
        return expanded;
      })
      .join('');
  }

  /** Whether the statement runs what was downloaded or decoded, here or earlier. */
  runsForeignCode(statement: string, line: number): ScanRule | undefined {
    const origin = DOWNLOAD.test(statement)
      ? 'download-and-run'
      : DECODE.test(statement)
        ? 'encoded-payload'
        : undefined;
    if (origin === 'download-and-run' && /https?:\/\//.test(statement)) this.#downloadedAt = line;
    const after = line - this.#downloadedAt;
    if (after > 0 && after <= SOON_IN_LINES && EVALUATES.test(statement)) return 'download-and-run';
    this.#openedFile = WRITTEN.exec(statement)?.[1] ?? this.#openedFile;
    if (origin && this.#saved.size < MAX_NAMES) {
      const named = [...statement.matchAll(OUTPUT)].map((match) => match.slice(1).join(''));
      if (this.#openedFile && /\b(?:write\w{0,8}|pipe|copyfileobj)\(/.test(statement)) named.push(this.#openedFile);
      const byAddress = /\bwget\b| -[a-zA-Z]{0,5}O|--remote-name/.test(statement)
        ? (statement.match(ADDRESS) ?? [])
        : [];
      for (const file of [...named, ...byAddress]) if (!NEVER_RUN.test(file)) this.#saved.set(baseName(file), origin);
    }
    if (after <= SOON_IN_LINES) this.#unpackedInto = UNPACKED.exec(statement)?.[1] ?? this.#unpackedInto;
    if (this.#saved.size === 0 && !this.#unpackedInto) return undefined;
    return [...statement.matchAll(RUNS)].map(([, file = '']) => this.#originOf(file)).find(Boolean);
  }

  #originOf(file: string): ScanRule | undefined {
    const isUnpacked = this.#unpackedInto !== undefined && file.startsWith(this.#unpackedInto.replace(/\/?$/, '/'));
    return isUnpacked ? 'download-and-run' : this.#saved.get(baseName(file));
  }

  #substitute(text: string, line: number): string {
    if (this.#variables.size === 0) return text;
    // `Path.home() / name` has lost its spaces, and reads like a plain path.
    const inHome = text.replace(/~\/(\w{1,40})\b/g, (whole, name: string) =>
      this.#variables.get(name)?.value === '@profile' ? '@profile' : whole,
    );
    return inHome.replace(NAME, (whole, braced?: string, plain?: string, bare?: string) => {
      const known = this.#variables.get(braced ?? plain ?? bare ?? '');
      if (!known || line - known.line > REACH_IN_LINES) return whole;
      // A bare word may be no variable at all, so it gives way only to a path or to one of our words.
      return bare && known.literal && !/^[~/]/.test(known.value) ? whole : known.value;
    });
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
    const value = ALL_OF_HOME.test(computed) ? '~' : plainForm(computed);
    const literal = /^[\w~/.:$-]{1,80}$/.test(value) && !/^(?:os|process)\./.test(value);
    const held = literal ? value : heldBy(value);
    if (this.#variables.size >= MAX_NAMES) this.#variables.delete(this.#variables.keys().next().value ?? '');
    this.#variables.delete(name);
    if (held) this.#variables.set(name, { value: held, line, literal });
  }
}

function heldBy(value: string): string | undefined {
  return HOLDS.find(([, source]) => source.test(value))?.[0];
}

function baseName(file: string): string {
  return file.slice(file.lastIndexOf('/') + 1);
}
