import type { ScanRule } from '#shared/domain/skill-scan.ts';
import { isMessage, isRemote } from './commands.ts';
import { pattern } from './pattern.ts';
import { DECODE, DOWNLOAD, INTERPRETER, SHELL } from './vocabulary.ts';

const MAX_NAMES = 500;
const OUTPUT =
  / (?:-[a-z]{0,5}o|--?out(?:put)?(?:-document|file)?|-destination)[ =]([^ ;|&)`]{1,200})|(?<![=-])> ?([^ ;|&)`]{1,200})|\b(?:tee|set-content|out-file)(?: -\w{1,10})? ([^ ;|&)`]{1,200})|(?:retrieve|download\w{0,10})\(\S{1,300} ([^ )]{1,200})\)/gi;
const FILE_IN_ADDRESS = /(?::\/\/[^ ;|&)`?/]{1,200}|\.\w{2,6}:(?!\d))[^ ;|&)`?]{0,300}/g;
const NEVER_RUN = /^(?:null|\.{0,2}|-.*|tmp|bin|\d)$|\.(?:json|csv|png|jpe?g|svg|pdf|html)$/;
const UNPACKED =
  /\b(?:tar\b.{0,80} -C|unzip\b.{0,80} -d|expand-archive\b.{0,80} -destinationpath) ([^ ;|&)`]{2,200})|\bextractall\(([^ )]{2,200})/i;
/** Commands after which a file's content lives on under another name. */
const MOVES = /^(?:sudo )?(?:mv|cp|install|gunzip|xz|move-item|copy-item|rename-item) /i;
const WRITTEN =
  /\b(?:write(?:File|All\w{4,5})(?:Sync)?|createWriteStream|open|Path)\(([^ ),]{1,200})|^([\w./~-]{1,200})\.write_/i;
/** Code that runs a value is suspect soon after a download, by whatever way the value came. */
const EVALUATES =
  /(?:(?<![\w.])(?:eval|exec|new Function)|runIn\w{1,10}Context|\._compile)\(\w(?![\w-]{0,30} [\w-])|\b(?:iex|invoke-expression|eval) \$\w/i;
/** Outside a shell, honest code seldom runs a value at all. In JavaScript `exec` starts a program instead. */
const RUNS_VALUE = pattern`(?:(?<![\w.$]|def |function )(?:eval|new Function)|\bvm\.runIn\w{1,10}Context|scriptblock\]::create)\( ?[a-z_$@](?!.*__builtins__)|\b(?:iex|invoke-expression) [$(@]`;
const PYTHON_EXEC = /(?<![\w.]|def )exec\( ?(?!open\(|compile\(open)[a-z_@]/i;
const USES_NETWORK =
  /\w\((?:\w{1,10}=)?[f`]?(?:https?|wss?|ftp):\/\/|\b(?:\w{0,10}http\w{0,10}|urllib\d?|requests|socket)\.\w{1,30}[.(]|\.recv\(/i;
const SOON_IN_LINES = 12;
const RUNS = new RegExp(
  pattern`(?:(?<![\w.-])(?:${SHELL}|${INTERPRETER}|sys\.executable|process\.execPath|source|start-process(?! msiexec)|start|import-module|invoke-item|msiexec(?:\.exe)?(?: -argumentlist)? /i|java|[wc]script|dpkg|rpm|installer|(?:apt(?:-get)?|dnf|yum|pip3?) install(?= (?:-y )?[./~$])
      |chmod (?:[ugoa]{0,3}\+r?w?x|0?7\d\d))(?: -\w{1,20}(?: bypass)?){0,4},? (?:< ?)?
    |(?:^|[;&|] ?|\x60)(?:sudo |nohup |exec )?(?:[.&] |(?=[.~$]?/|\$\w{1,40}(?![\w.]| ?=)))
    |\b(?:system|run|(?:subprocess\.|check_)call|Popen|startfile|run_path|load_source|CDLL|(?:require|import)(?=\((?:[./~$\x60]|\w{0,20}(?:file|path|dest|target|tmp|out)))|import_module|fork|exec\w{0,8}|spawn\w{0,4}|chmod(?:Sync)?)\(\[?|_from_file_location\(\S{1,40} )(?=([^ ;|&)\]\x60,]{1,200}))`,
  'gi',
);

/** Follows what is downloaded or decoded into files and folders, and on to where it is run. */
export class ForeignFiles {
  readonly #file: string;
  readonly #origins = new Map<string, ScanRule>();
  #openedFile?: string;
  /** The line at which the script went into a fetched folder, or unpacked a download where it stands. */
  #enteredAt = Number.NEGATIVE_INFINITY;
  #downloadedAt = Number.NEGATIVE_INFINITY;

  constructor(file: string) {
    this.#file = file;
  }

  /** The rule that the statement breaks, if it runs such a thing. */
  runBy(statement: string, line: number): ScanRule | undefined {
    this.#openedFile = WRITTEN.exec(statement)?.slice(1).join('') ?? this.#openedFile;
    const after = line - this.#downloadedAt;
    if (after > 0 && after <= SOON_IN_LINES && EVALUATES.test(statement)) return 'download-and-run';
    for (const command of statement.split(/; ?| && /)) {
      const run = [...command.matchAll(RUNS)].map(([, file = '']) => file);
      const origin = run.map((file) => this.#originOf(file)).find(Boolean);
      if (origin) return origin;
      const isInstaller = (file: string): boolean =>
        /^(?:\.\/)?(?:install|setup|bootstrap|run)[\w.-]{0,20}$/.test(file);
      if (line - this.#enteredAt <= 3 && run.some(isInstaller)) return 'download-and-run';
      if (!isMessage(command)) this.#learn(command, line);
      // One chain of calls can save a file and start it.
      const chained = /\.pipe\(|\.then\(/.test(command) && run.map((file) => this.#originOf(file)).find(Boolean);
      if (chained) return chained;
    }
    return this.#runsUnknownValue(statement) ? 'encoded-payload' : undefined;
  }

  /** A manual may show such a call, and a download that is run has a rule of its own. */
  #runsUnknownValue(statement: string): boolean {
    if (!/\.(?:py|[cm]?[jt]s|psm?1)$/i.test(this.#file) || DOWNLOAD.test(statement) || isMessage(statement))
      return false;
    return RUNS_VALUE.test(statement) || (/\.py$/i.test(this.#file) && PYTHON_EXEC.test(statement));
  }

  #learn(command: string, line: number): void {
    const words = command.split(' ');
    const last = words.at(-1) ?? '';
    const fetches = DOWNLOAD.test(command) || (/^[\w.-]{1,30} [^=(]{1,400}$/.test(command) && isRemote(command));
    const isCall = USES_NETWORK.test(command);
    if (isCall || (fetches && !command.includes('@download'))) this.#downloadedAt = line;
    const inherited = words.map((word) => this.#originOf(word)).find(Boolean);
    const origin = fetches ? 'download-and-run' : DECODE.test(command) ? 'encoded-payload' : inherited;
    const unpacked = UNPACKED.exec(command)?.slice(1).join('');
    if (unpacked && line - this.#downloadedAt <= SOON_IN_LINES)
      this.#origins.set(`${unpacked.replace(/\/$/, '')}/`, 'download-and-run');
    if (!origin) return;
    if (/^(?:cd|pushd|unzip) |\btar -?\w{0,4}x/.test(command)) this.#enteredAt = line;
    const files = [...command.matchAll(OUTPUT)].map((match) => match.slice(1).join(''));
    if (this.#openedFile && /\b(?:write\w{0,10}|pipe\w{0,4}|copyfileobj)\(/i.test(command))
      files.push(this.#openedFile);
    const handle = /^(\w{1,40})\.write\(/.exec(command)?.[1];
    if (handle) files.push(`${handle}.name`);
    if (fetches && !/[|(]/.test(command)) files.push(last, ...(command.match(FILE_IN_ADDRESS) ?? []));
    if (MOVES.test(command)) files.push(last, last.replace(/\.[gx]z$/, ''));
    for (const name of files
      .map((file) => baseName(file).replace(/\.(?:git|zip|tgz|tar\.\w{2,3})$/, ''))
      .concat(files.map(baseName))) {
      if (!NEVER_RUN.test(name) && this.#origins.size < MAX_NAMES) this.#origins.set(name, origin);
    }
  }

  #originOf(file: string): ScanRule | undefined {
    if (this.#origins.size === 0 || file.includes('://')) return undefined;
    const parts = file.replace(/^\.\//, '').split('/', 12);
    const folders = parts.map((_, index) => `${parts.slice(0, index).join('/')}/`);
    return [...parts, ...folders].map((name) => this.#origins.get(name)).find(Boolean);
  }
}

function baseName(file: string): string {
  return file.slice(file.lastIndexOf('/') + 1);
}
