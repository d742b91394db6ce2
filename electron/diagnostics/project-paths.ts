import path from 'node:path';

/** Where the relative paths of a stretch of output start. Some tools only say so after that output. */
export interface Folder {
  path: string;
  /** Likelier than `path`, but taken only when the file is seen to be there. */
  guesses: string[];
}

/** Helps to choose among the folders that a path may start from. Without it the disk is never consulted. */
export interface Disk {
  exists?: (absolutePath: string) => boolean;
  /** The files of this name at any depth, as paths from the folder. */
  search?: (absoluteFolder: string, name: string) => string[];
}

const DRIVE = /^[a-z]:\//i;
const ABSOLUTE = /^(?:[a-z]:)?\//i;
const DEPENDENCY = /(?:^|\/)(?:node_modules|site-packages|dist-packages|\.venv|\.tox|\.yarn|\.cargo|\.rustup|vendor)\//;
/** `node:fs`, `<anonymous>`, `[eval]`, an address: what a stack frame may name in place of a file. */
const NOT_A_FILE = /^(?:<|\[\w+\](?:-wrapper)?$|(?!file:)[a-z][\w+-]+:|internal\/.*\.js$|native$)/i;

function decoded(text: string): string {
  try {
    const plain = decodeURIComponent(text);
    return /\p{Cc}/u.test(plain) ? text : plain;
  } catch {
    return text;
  }
}

function withSlashes(printed: string): string {
  const url = /^file:\/\/(?:localhost)?([^?#]*)/i.exec(printed)?.[1];
  const file = url === undefined ? printed : decoded(/^(?:\/|[a-z]:)/i.test(url) ? url : `//${url}`);
  return file.replaceAll('\\', '/').replace(/^(?:\/\/\?)?\/(?=[a-z]:\/)/i, '');
}

function normalized(file: string): string {
  const share = file.startsWith('//') ? '/' : '';
  return share + path.posix.normalize(file).replace(/(?<=.)\/$/, '');
}

/** Turns paths as tools print them into paths in the project. It goes by the root's style, not by this system's. */
export class ProjectPaths {
  readonly root: string;
  readonly cwd: string;
  readonly #windows: boolean;
  readonly #disk: Disk;
  /** The job's folder and those above it: Cargo, for one, prints paths from the top of its workspace. */
  readonly #fallbacks: string[];

  constructor(root: string, cwd: string = root, disk: Disk = {}) {
    this.root = normalized(withSlashes(root));
    this.#windows = DRIVE.test(`${this.root}/`) || this.root.startsWith('//');
    this.#disk = disk;
    this.cwd = this.absolute(cwd, this.root);
    const steps = this.#inside(this.cwd)?.split('/') ?? [];
    const parents = steps.map((_, index) => this.absolute(steps.slice(0, index).join('/'), this.root));
    this.#fallbacks = [this.cwd, ...parents.reverse()];
  }

  absolute(printed: string, from: string): string {
    const file = withSlashes(printed);
    return normalized(ABSOLUTE.test(file) ? file : `${from.replace(/\/$/, '')}/${file}`);
  }

  /** Whether it is the project's own file, not a dependency's or the runtime's. */
  isOwn(printed: string, folder: Folder): boolean {
    if (NOT_A_FILE.test(printed)) return false;
    const relative = this.#inside(this.absolute(printed, folder.path));
    return relative !== undefined && !DEPENDENCY.test(relative);
  }

  /** The first reading that names a file on disk or, when none does or the disk is unknown, the first of all. */
  resolve(readings: [string, ...string[]], folder: Folder, searchIn?: string): string {
    const file =
      this.#existing(readings, folder) ??
      this.#searched(readings[0], folder, searchIn) ??
      this.absolute(readings[0], folder.path);
    return this.#inside(file) || file;
  }

  #existing(readings: string[], folder: Folder): string | undefined {
    const { exists } = this.#disk;
    if (!exists) return undefined;
    const folders = [...folder.guesses, folder.path, ...this.#fallbacks];
    const candidates = new Set(folders.flatMap((from) => readings.map((file) => this.absolute(file, from))));
    if (candidates.size === 1) return undefined;
    return [...candidates].find((file) => exists(this.#windows ? file.replaceAll('/', '\\') : file));
  }

  #searched(reading: string, folder: Folder, searchIn: string | undefined): string | undefined {
    if (searchIn === undefined) return undefined;
    const top = this.absolute(searchIn, folder.path);
    const [only, another] = this.#disk.search?.(top, path.posix.basename(reading)) ?? [];
    return only === undefined || another !== undefined ? undefined : this.absolute(only, top);
  }

  #inside(file: string): string | undefined {
    // macOS links /tmp and /var into /private, and tools print either form.
    const comparable = (text: string): string => text.replace(/^\/private(?=\/(?:tmp|var)\/)/, '');
    const prefix = comparable(this.root.endsWith('/') ? this.root : `${this.root}/`);
    const full = comparable(`${file}/`);
    const start = full.slice(0, prefix.length);
    const same = this.#windows ? start.toLowerCase() === prefix.toLowerCase() : start === prefix;
    return same ? full.slice(prefix.length, -1) : undefined;
  }
}
