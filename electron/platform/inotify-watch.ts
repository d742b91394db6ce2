import fs, { type FSWatcher } from 'node:fs';
import path from 'node:path';
import { errorCode, isMissing } from './paths.ts';
import { marksGeneratedFolder } from './skipped-names.ts';
import { RETRY_MS, type TreeWatchOptions, type Watch } from './tree-watch.ts';

/** The kernel's queue holds 16,384 events by default, and drops the rest. Node passes on no word of that. */
const SUSPICIOUS_BURST = 8000;

interface WatchedFolder {
  path: string;
  watcher?: FSWatcher;
  retry?: NodeJS.Timeout;
  children: Map<string, WatchedFolder>;
  /** A cache or a Python environment: watched only to learn when it stops being one. */
  isGenerated: boolean;
  isClosed: boolean;
}

/** All watches of a thread share one queue, so an overflow concerns them all. */
const watches = new Set<InotifyWatch>();
let burst = 0;

function countEvent(): void {
  if (burst++ > 0) return;
  // Node empties the whole queue before it runs immediates.
  setImmediate(() => {
    if (burst >= SUSPICIOUS_BURST) for (const watch of watches) watch.restart();
    burst = 0;
  });
}

/**
 * Linux: one `fs.watch` a folder. There @parcel/watcher misses what lies deep in a new or moved tree until all is
 * subscribed again, and hides overflows. Here a folder is watched, then listed, and reported only when all below it is
 * watched too, so a scan that follows the report sees whatever came before the watches.
 */
export async function watchWithInotify(options: TreeWatchOptions): Promise<Watch> {
  const watch = new InotifyWatch(options);
  await watch.start();
  return watch;
}

class InotifyWatch implements Watch {
  readonly #options: TreeWatchOptions;
  #top = newFolder('');

  constructor(options: TreeWatchOptions) {
    this.#options = options;
  }

  start(): Promise<void> {
    watches.add(this);
    return this.#open(this.#top);
  }

  restart(): void {
    close(this.#top);
    this.#top = newFolder('');
    void this.#openAndReport(this.#top);
  }

  async dispose(): Promise<void> {
    watches.delete(this);
    close(this.#top);
  }

  async #openAndReport(folder: WatchedFolder): Promise<void> {
    await this.#open(folder);
    // Whatever closed it reports in its place.
    if (!folder.isClosed) this.#options.onChange(folder.path);
  }

  async #open(folder: WatchedFolder): Promise<void> {
    const absolute = path.join(this.#options.folder, folder.path);
    try {
      // Events of the folder itself come under the last name of this path, and no entry is named `.`.
      folder.watcher = fs.watch(`${absolute}/.`, (kind, name) => this.#onEvent(folder, kind, name));
      folder.watcher.on('error', () => this.restart());
      const entries = await fs.promises.readdir(absolute, { withFileTypes: true });
      if (folder.isClosed) return;
      folder.isGenerated = folder.path !== '' && entries.some(({ name }) => marksGeneratedFolder(name));
      if (folder.isGenerated) return;
      // One that is there already was put there by an event while we listed.
      const found = entries.filter((entry) => entry.isDirectory() && !folder.children.has(entry.name));
      await Promise.all(
        found.flatMap(({ name }) => this.#addChild(folder, name) ?? []).map((inner) => this.#open(inner)),
      );
    } catch (error) {
      // The parent's watch tells when a missing or forbidden folder changes. Nothing tells when watches are free again.
      const parentTells = folder.path !== '' && (isMissing(error) || errorCode(error) === 'EACCES');
      if (!parentTells && !folder.isClosed) folder.retry = setTimeout(() => this.#reopen(folder), RETRY_MS);
    }
  }

  #addChild(parent: WatchedFolder, name: string): WatchedFolder | undefined {
    const child = newFolder(path.posix.join(parent.path, name));
    if (this.#options.skips(child.path)) return undefined;
    parent.children.set(name, child);
    return child;
  }

  #onEvent(folder: WatchedFolder, kind: string, name: string | null): void {
    countEvent();
    // Only the top has no parent to tell that it was moved or deleted.
    if (name === '.' && folder.path === '') this.restart();
    if (name === null || name === '.') return;
    const comesOrGoes = kind === 'rename';
    if (comesOrGoes && folder.path !== '' && marksGeneratedFolder(name)) this.#reopen(folder);
    else if (folder.isGenerated) return;
    else if (comesOrGoes) this.#replaceChild(folder, name);
    else this.#options.onChange(path.posix.join(folder.path, name));
  }

  #reopen(folder: WatchedFolder): void {
    const names = folder.path.split('/');
    const name = names.pop();
    const parent = names.reduce<WatchedFolder | undefined>((outer, inner) => outer?.children.get(inner), this.#top);
    if (parent && name) this.#replaceChild(parent, name);
    else this.restart();
  }

  /** A watch follows its folder when that moves, so the watches under a name are never kept. */
  #replaceChild(parent: WatchedFolder, name: string): void {
    const relative = path.posix.join(parent.path, name);
    close(parent.children.get(name));
    parent.children.delete(name);
    const child = isFolder(path.join(this.#options.folder, relative)) ? this.#addChild(parent, name) : undefined;
    if (child) void this.#openAndReport(child);
    else this.#options.onChange(relative);
  }
}

function newFolder(relative: string): WatchedFolder {
  return { path: relative, children: new Map(), isGenerated: false, isClosed: false };
}

function close(folder: WatchedFolder | undefined): void {
  if (!folder) return;
  folder.isClosed = true;
  folder.watcher?.close();
  clearTimeout(folder.retry);
  for (const child of folder.children.values()) close(child);
}

function isFolder(absolute: string): boolean {
  try {
    return fs.lstatSync(absolute, { throwIfNoEntry: false })?.isDirectory() ?? false;
  } catch {
    return false;
  }
}
