import { lstat } from 'node:fs/promises';
import path from 'node:path';
import type { InstructionFileView } from '#shared/domain/skills.ts';
import type { JudgedPath } from '../permissions/action.ts';
import { createPathJudge, type PathJudge } from '../permissions/judge-path.ts';
import { CachedText } from '../platform/cached-text.ts';
import { relativeInside } from '../platform/paths.ts';
import { findRepository } from '../platform/repository-folders.ts';
import { SKIPPED_FOLDERS } from '../platform/skipped-names.ts';
import { importsIn } from './imports.ts';

const AGENTS = 'AGENTS.md';
const CLAUDE = ['CLAUDE.md', 'CLAUDE.local.md'];
const MAX_HOPS = 4;
/** Of one `CLAUDE.md` and all that it imports. */
const MAX_LOOKUPS = 300;

export interface InstructionFile extends InstructionFileView {
  /** With links resolved. */
  absolute: string;
  /** Empty when the file is omitted. */
  text: string;
}

interface Wanted {
  name: string;
  from: string;
  hops: number;
  importedBy?: string;
}

/** Finds `AGENTS.md`, `CLAUDE.md` and what the latter imports. Each file comes once, the nearest last. */
export class InstructionFiles {
  readonly #root: string;
  readonly #texts = new CachedText((text) => ({ text: text?.trim(), imports: importsIn(text ?? '') }));

  constructor(root: string) {
    this.#root = root;
  }

  /** Those of the project's parents and of its root. */
  async atStart(): Promise<InstructionFile[]> {
    const found = new Map<string, InstructionFile>();
    await this.#addStart(found, await createPathJudge(this.#root));
    return [...found.values()];
  }

  /** Those of the folders between the root and `file`, a path from the root, without the ones of `atStart`. */
  async above(file: string): Promise<InstructionFile[]> {
    const names = file.split('/').slice(0, -1);
    // What a dependency ships is not the user's word.
    const foreign = names.findIndex((name) => SKIPPED_FOLDERS.has(name));
    const own = foreign === -1 ? names : names.slice(0, foreign);
    if (own.length === 0) return [];
    const judge = await createPathJudge(this.#root);
    const found = new Map<string, InstructionFile>();
    await this.#addStart(found, judge);
    const atStart = found.size;
    for (const depth of own.keys()) {
      await this.#addFolder(found, judge, path.join(this.#root, ...own.slice(0, depth + 1)), [AGENTS, ...CLAUDE]);
    }
    return [...found.values()].slice(atStart);
  }

  async #addStart(found: Map<string, InstructionFile>, judge: PathJudge): Promise<void> {
    const repository = findRepository(this.#root)?.top;
    for (const parent of parentsOf(this.#root)) {
      const inRepository = repository !== undefined && relativeInside(repository, parent) !== undefined;
      await this.#addFolder(found, judge, parent, inRepository ? [AGENTS, ...CLAUDE] : CLAUDE);
    }
    await this.#addFolder(found, judge, this.#root, [AGENTS, '.claude/CLAUDE.md', ...CLAUDE]);
  }

  async #addFolder(
    found: Map<string, InstructionFile>,
    judge: PathJudge,
    folder: string,
    names: string[],
  ): Promise<void> {
    const texts = new Set<string>();
    for (const name of names) {
      // Breadth first, so that a file is reached by its shortest chain of imports.
      const queue: Wanted[] = [{ name, from: folder, hops: 0 }];
      const visited = new Set<string>();
      for (const wanted of queue) {
        const real = await judge(wanted.name, wanted.from).catch(() => undefined);
        if (!real || visited.has(real.absolute)) continue;
        visited.add(real.absolute);
        const loaded = await this.#load(real, folder);
        if (!loaded) continue;
        const { imports, ...content } = loaded;
        const file = real.relative ?? real.absolute;
        const isNew = content.omitted !== undefined || (content.text !== '' && !texts.has(content.text));
        if (isNew && !found.has(real.absolute)) {
          found.set(real.absolute, { file, absolute: real.absolute, importedBy: wanted.importedBy, ...content });
        }
        texts.add(content.text);
        if (name === AGENTS || wanted.hops === MAX_HOPS) continue;
        const next = { from: path.dirname(real.absolute), hops: wanted.hops + 1, importedBy: file };
        queue.push(...imports.slice(0, MAX_LOOKUPS - queue.length).map((imported) => ({ name: imported, ...next })));
      }
    }
  }

  /** Undefined when there is no such file. `folder` is where the search began. */
  async #load(
    real: JudgedPath,
    folder: string,
  ): Promise<(Pick<InstructionFile, 'text' | 'omitted'> & { imports: string[] }) | undefined> {
    const isParentsOwn = [AGENTS, ...CLAUDE].some((name) => real.absolute === path.join(folder, name));
    const omitted = real.protected ? 'protected' : real.relative === undefined && !isParentsOwn ? 'outside' : undefined;
    if (omitted) {
      // Merely looking at another machine's share makes Windows sign in to it.
      const exists = real.absolute.startsWith('\\\\') || (await lstat(real.absolute).catch(() => undefined))?.isFile();
      return exists ? { text: '', omitted, imports: [] } : undefined;
    }
    const read = await this.#texts.read(real.absolute);
    return (
      read && {
        text: read.text ?? '',
        imports: read.imports,
        ...(read.text === undefined && { omitted: 'unreadable' }),
      }
    );
  }
}

/** The outermost first. */
function parentsOf(folder: string): string[] {
  const parent = path.dirname(folder);
  return parent === folder ? [] : [...parentsOf(parent), parent];
}
