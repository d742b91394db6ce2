import type { Dirent } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import path from 'node:path';
import { FailureError, messageOf } from '#shared/domain/failure.ts';
import { isProgram } from '../../platform/find-program.ts';
import { errorCode, isMissing } from '../../platform/paths.ts';
import { readText } from '../../platform/text-file.ts';

const LARGEST_FILE = 4 * 1024 * 1024;
const MOST_FOLDERS_WALKED = 2000;
/** Folders that hold what tools have fetched or made. */
const GENERATED = /^(\..*|node_modules|bower_components|vendor|target|venv|site-packages|__pycache__)$/;

interface Project {
  root: string;
  env: Record<string, string>;
  platform: NodeJS.Platform;
  folders: Map<string, Promise<Folder>>;
}

/** A folder of the project as it was when first listed. One load reads each folder once, and only reads. */
export class Folder {
  /** From the project root, with forward slashes. `.` is the root. */
  readonly dir: string;
  /** Why it could not be listed, in which case it looks empty. */
  readonly error: unknown;
  readonly #project: Project;
  readonly #entries: Map<string, Dirent>;
  readonly #results = new Map<string, Promise<unknown>>();

  private constructor(project: Project, dir: string, entries: Dirent[], error?: unknown) {
    this.#project = project;
    this.dir = dir;
    this.error = error;
    this.#entries = new Map(entries.sort((a, b) => (a.name < b.name ? -1 : 1)).map((entry) => [entry.name, entry]));
  }

  static async openRoot(
    root: string,
    env: Record<string, string>,
    platform: NodeJS.Platform = process.platform,
  ): Promise<Folder> {
    const folder = await Folder.#open({ root, env, platform, folders: new Map() }, '.');
    if (!folder.error) return folder;
    if (errorCode(folder.error) === 'ENOENT') throw new FailureError('folderMissing', { path: root });
    throw new FailureError('folderUnreadable', { path: root, detail: messageOf(folder.error) });
  }

  static #open(project: Project, dir: string): Promise<Folder> {
    const folder =
      project.folders.get(dir) ??
      readdir(path.join(project.root, dir), { withFileTypes: true }).then(
        (entries) => new Folder(project, dir, entries),
        (error: unknown) => new Folder(project, dir, [], error),
      );
    project.folders.set(dir, folder);
    return folder;
  }

  get absolute(): string {
    return path.join(this.#project.root, this.dir);
  }

  get platform(): NodeJS.Platform {
    return this.#project.platform;
  }

  get names(): string[] {
    return [...this.#entries.keys()];
  }

  /** Whether any of these is here. */
  has(...names: string[]): boolean {
    return names.some((name) => this.#entries.has(name));
  }

  /** From the project root. */
  pathOf(name: string): string {
    return path.posix.join(this.dir, name);
  }

  pathTo(other: Folder): string {
    return path.posix.relative(`/${this.dir}`, `/${other.dir}`) || '.';
  }

  /** A folder that is not there looks empty. */
  open(relative: string): Promise<Folder> {
    return Folder.#open(this.#project, this.pathOf(relative).replace(/\/$/, ''));
  }

  /** Without links, and without hidden and generated folders. */
  children(): Promise<Folder[]> {
    const names = this.names.filter((name) => this.#entries.get(name)?.isDirectory() && !GENERATED.test(name));
    return Promise.all(names.slice(0, MOST_FOLDERS_WALKED).map((name) => this.open(name)));
  }

  /** This folder and its descendants, level by level, within a bound that keeps loading quick. */
  async walk(depth: number): Promise<Folder[]> {
    const found: Folder[] = [this];
    let level: Folder[] = [this];
    for (let remaining = depth; remaining > 0 && found.length < MOST_FOLDERS_WALKED; remaining--) {
      level = (await Promise.all(level.map((folder) => folder.children()))).flat().slice(0, MOST_FOLDERS_WALKED);
      found.push(...level);
    }
    return found;
  }

  /** Throws a failure that names the file when it is too large, is not text or cannot be read. */
  async read(name: string, maxBytes: number = LARGEST_FILE): Promise<string> {
    const file = this.pathOf(name);
    const absolute = path.join(this.absolute, name);
    const unreadable = (error: unknown): never => {
      throw new FailureError('configUnreadable', { file, detail: errorCode(error) ?? messageOf(error) });
    };
    const text = await readText(absolute, maxBytes).catch(unreadable);
    if (text !== undefined) return text;
    const { size } = await stat(absolute).catch(unreadable);
    throw size > maxBytes
      ? new FailureError('configTooLarge', { file, limit: maxBytes / 1024 })
      : new FailureError('configNotText', { file });
  }

  /** For a file that is only searched for hints: empty when it is missing or unreadable. */
  async peek(name: string): Promise<string> {
    return this.has(name) ? this.read(name).catch(() => '') : '';
  }

  /** Throws unless the folder was listed or is simply not there. */
  assertReadable(): void {
    if (!this.error || isMissing(this.error)) return;
    throw new FailureError('configUnreadable', {
      file: this.dir,
      detail: errorCode(this.error) ?? messageOf(this.error),
    });
  }

  /** Keeps what was worked out about this folder for the rest of the load. */
  once<Result>(key: string, compute: () => Promise<Result>): Promise<Result> {
    if (!this.#results.has(key)) this.#results.set(key, compute());
    return this.#results.get(key) as Promise<Result>;
  }

  /** From the user's environment. Windows ignores the case of names. */
  variable(name: string): string | undefined {
    const { env } = this.#project;
    const key = this.platform === 'win32' ? Object.keys(env).find((other) => other.toUpperCase() === name) : name;
    return key && env[key];
  }

  /** Where a program is on the user's PATH. */
  async findTool(name: string): Promise<string | undefined> {
    const extensions = this.platform === 'win32' ? (this.variable('PATHEXT') ?? '.exe;.bat;.cmd').split(';') : [''];
    const folders = (this.variable('PATH') ?? '').split(path.delimiter).filter((entry) => path.isAbsolute(entry));
    const candidates = folders.flatMap((entry) => extensions.map((extension) => path.join(entry, name + extension)));
    const usable = await Promise.all(candidates.map((file) => isProgram(file)));
    return candidates[usable.indexOf(true)];
  }
}
