import fs, { type Dirent } from 'node:fs';
import path from 'node:path';
import { FailureError, messageOf } from '#shared/domain/failure.ts';
import { isMissing } from '../platform/paths.ts';
import { isSkippedFile, marksGeneratedFolder, SKIPPED_FOLDERS } from '../platform/skipped-names.ts';
import { isDenied, isUnchanged, LARGEST_STORED_FILE } from './file-state.ts';
import type { FileState, FolderState } from './folder-state.ts';
import { type IgnoreRules, readRulesFile } from './ignore-rules.ts';
import { isLiveData, isLocalSettings, LARGEST_IGNORED_FILE, MOST_IGNORED_IN_A_FOLDER } from './ignored-files.ts';

/** Where to look in a folder: at all of it, or at some of its entries. */
export type Scope = 'all' | Map<string, Scope>;

export interface WalkOptions {
  root: string;
  /** Absolute paths that are never entered. */
  excluded: string[];
  fileLimit: number;
  /** Whether a file whose stamp is unchanged can stay unread. */
  isEnough(known: FileState): boolean;
}

/** A file or a link that has yet to be read, and entered in `into`. */
export interface UnreadFile {
  into: Map<string, FileState>;
  name: string;
  file: string;
  isLink: boolean;
  /** Past this size it is known by its stamp alone. */
  largest: number;
}

const OWN_FOLDER = '.greenloop';

export function scopeOf(paths: string[]): Scope {
  const top = new Map<string, Scope>();
  for (const given of paths) {
    const names = path.posix.normalize(given).split('/');
    const [last, ...parents] = names.filter((name) => name !== '' && name !== '.').reverse();
    if (last === undefined) return 'all';
    let scope: Scope = top;
    for (const name of parents.reverse()) {
      if (scope === 'all') break;
      const inner: Scope = scope.get(name) ?? new Map();
      scope.set(name, inner);
      scope = inner;
    }
    if (scope !== 'all') scope.set(last, 'all');
  }
  return top;
}

/** One pass over the project. It reads no content, so a folder with too many files is refused before any is hashed. */
export class Walk {
  readonly unread: UnreadFile[] = [];
  readonly #options: WalkOptions;
  #filesSeen = 0;

  constructor(options: WalkOptions) {
    this.#options = options;
  }

  run(known: FolderState | undefined, scope: Scope, rules: IgnoreRules): FolderState {
    const { root } = this.#options;
    const state = this.#folder(root, listRoot(root), known, scope, rules);
    this.#checkLimit(state.fileCount);
    return state;
  }

  /** The root, which the ignore files leave out, as if they did not. Undefined if it is no folder, or a cache. */
  runIgnored(): FolderState | undefined {
    const { root } = this.#options;
    const entries = fs.lstatSync(root, { throwIfNoEntry: false })?.isDirectory() ? this.#list(root) : undefined;
    return Array.isArray(entries) ? this.#folder(root, entries, undefined, 'all', undefined) : undefined;
  }

  /** `outerRules` is undefined where nothing is ignored. */
  #folder(
    folder: string,
    entries: Dirent[],
    known: FolderState | undefined,
    wanted: Scope,
    outerRules: IgnoreRules | undefined,
  ): FolderState {
    const prefix = folder.endsWith(path.sep) ? folder : folder + path.sep;
    const hasRules = entries.some((entry) => entry.name === '.gitignore' && entry.isFile());
    const rules = hasRules ? outerRules?.with(readRulesFile(`${prefix}.gitignore`)) : outerRules;
    const rulesKey = rules?.key ?? '';
    // Under the same rules, what was let in before needs no new verdict. Under new ones, everything does.
    const judged = known?.rulesKey === rulesKey ? known : undefined;
    const scope = judged ? wanted : 'all';
    const state = keptOutside(scope, judged, rulesKey);
    const unreadBefore = this.unread.length;
    const ignored: string[] = [];

    for (const entry of entries) {
      const { name } = entry;
      const innerScope = scope === 'all' ? scope : scope.get(name);
      if (!innerScope || name === '.git') continue;
      if (entry.isFile()) {
        const isLetIn = judged?.files.has(name);
        if (!isLetIn && isSkippedFile(name)) continue;
        if (!isLetIn && rules?.ignores(name, false)) ignored.push(name);
        else {
          this.#checkLimit(++this.#filesSeen);
          if (this.#file(state, state.files, name, prefix + name, known?.files.get(name))) state.fileCount++;
        }
      } else if (entry.isSymbolicLink()) {
        if (isSkippedFile(name) || SKIPPED_FOLDERS.has(name)) continue;
        if (rules?.ignores(name, false)) ignored.push(name);
        else this.#file(state, state.extras, name, prefix + name, known?.extras.get(name));
      } else if (entry.isDirectory() && !SKIPPED_FOLDERS.has(name)) {
        const isOwn = name === OWN_FOLDER;
        const isIgnored = !isOwn && !judged?.folders.has(name) && rules?.ignores(name, true);
        const inner = isIgnored ? 'leftOut' : this.#list(prefix + name);
        if (inner === 'leftOut') state.leftOut.add(name);
        else if (inner) {
          const innerRules = isOwn ? undefined : rules?.inside(name);
          state.folders.set(name, this.#folder(prefix + name, inner, known?.folders.get(name), innerScope, innerRules));
        }
      }
    }

    for (const name of ignored) {
      state.leftOut.add(name);
      if (ignored.length > MOST_IGNORED_IN_A_FOLDER && !isLocalSettings(name)) continue;
      const largest = isLiveData(name) ? -1 : LARGEST_IGNORED_FILE;
      this.#file(state, state.extras, name, prefix + name, judged?.extras.get(name), largest);
    }

    state.fileCount += state.files.size;
    for (const inner of state.folders.values()) state.fileCount += inner.fileCount;
    return judged && this.unread.length === unreadBefore && hasSameEntries(judged, state) ? judged : state;
  }

  /** Answers whether it has yet to be read. */
  #file(
    folder: FolderState,
    into: Map<string, FileState>,
    name: string,
    file: string,
    known: FileState | undefined,
    largest = LARGEST_STORED_FILE,
  ): boolean {
    try {
      const stats = fs.lstatSync(file);
      if (!known || !isUnchanged(known, stats) || (known.size <= largest && !this.#options.isEnough(known))) {
        this.unread.push({ into, name, file, isLink: stats.isSymbolicLink(), largest });
        return true;
      }
      into.set(name, known);
    } catch (error) {
      if (isDenied(error)) folder.leftOut.add(name);
      else if (!isMissing(error)) throw error;
    }
    return false;
  }

  #list(folder: string): Dirent[] | 'leftOut' | undefined {
    if (this.#options.excluded.includes(folder)) return undefined;
    try {
      const entries = fs.readdirSync(folder, { withFileTypes: true });
      return entries.some(({ name }) => marksGeneratedFolder(name)) ? 'leftOut' : entries;
    } catch (error) {
      if (isMissing(error)) return undefined;
      if (isDenied(error)) return 'leftOut';
      throw error;
    }
  }

  #checkLimit(count: number): void {
    const { root, fileLimit } = this.#options;
    if (count > fileLimit) throw new FailureError('folderTooLarge', { path: root, limit: fileLimit });
  }
}

function listRoot(root: string): Dirent[] {
  try {
    return fs.readdirSync(root, { withFileTypes: true });
  } catch (error) {
    if (isMissing(error)) throw new FailureError('folderMissing', { path: root });
    throw new FailureError('folderUnreadable', { path: root, detail: messageOf(error) });
  }
}

/** A new state that holds the known entries which this walk does not look at. */
function keptOutside(scope: Scope, known: FolderState | undefined, rulesKey: string): FolderState {
  const kept = scope === 'all' ? undefined : known;
  const [files, folders, leftOut] = [new Map(kept?.files), new Map(kept?.folders), new Set(kept?.leftOut)];
  const extras = new Map(kept?.extras);
  for (const name of scope === 'all' ? [] : scope.keys()) {
    for (const entries of [files, extras, folders, leftOut]) entries.delete(name);
  }
  return { files, extras, folders, leftOut, rulesKey, fileCount: 0 };
}

/** For a folder with no unread file, where each of `now.files` is therefore one of `known.files`. */
function hasSameEntries(known: FolderState, now: FolderState): boolean {
  return (
    known.files.size === now.files.size &&
    known.extras.size === now.extras.size &&
    known.folders.size === now.folders.size &&
    known.leftOut.size === now.leftOut.size &&
    now.folders.entries().every(([name, folder]) => known.folders.get(name) === folder) &&
    now.leftOut.isSubsetOf(known.leftOut)
  );
}
