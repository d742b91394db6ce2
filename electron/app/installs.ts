import path from 'node:path';
import { modifiedAt } from '../platform/modified-at.ts';

/** What npm, pnpm and Yarn write into `node_modules` when they are done. */
const RECORDS = ['.package-lock.json', '.modules.yaml', '.yarn-integrity', '.yarn-state.yml'];
/** An install that has shown no sign of life for this long has failed, or is of a kind that leaves no record. */
const LONGEST_SILENCE_MS = 5000;
const REPORTED = /^((?:.*\/)?node_modules)(?:\/([^/]+))?$/;

/** Follows package installs by the top level of each `node_modules`, which is all that the watcher sees of it. */
export class Installs {
  readonly #root: string;
  readonly #createdAt = Date.now();
  /** By folder: the time of its record. */
  readonly #recordedAt = new Map<string, number>();
  #activeAt = 0;

  constructor(root: string) {
    this.#root = root;
  }

  get underWay(): boolean {
    return Date.now() < this.#activeAt + LONGEST_SILENCE_MS;
  }

  /** Takes in a report of the watcher, in which no paths stand for all. Answers whether an install has ended. */
  note(paths: readonly string[] | undefined): boolean {
    const folders = new Set(paths ? [] : ['node_modules', ...this.#recordedAt.keys()]);
    for (const reported of paths ?? []) {
      const [, folder, name] = REPORTED.exec(reported) ?? [];
      if (folder === undefined) continue;
      folders.add(folder);
      // Other tools keep their caches there, under names such as `.vite`.
      if (name?.startsWith('.') === false) this.#activeAt = Date.now();
    }
    const ended = [...folders].filter((folder) => this.#hasNewRecord(folder)).length > 0;
    if (ended) this.#activeAt = 0;
    return ended;
  }

  #hasNewRecord(folder: string): boolean {
    const writtenAt = Math.max(...RECORDS.map((name) => modifiedAt(path.join(this.#root, folder, name))));
    if (writtenAt <= (this.#recordedAt.get(folder) ?? this.#createdAt)) return false;
    this.#recordedAt.set(folder, writtenAt);
    return true;
  }
}
