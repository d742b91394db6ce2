import { hash, randomUUID } from 'node:crypto';
import picomatch from 'picomatch';

function mix(text: string): bigint {
  return BigInt(`0x${hash('sha1', text).slice(0, 16)}`);
}

/** Greenloop's own configuration is read by Greenloop, not by the builds. */
const byDefault = (path: string): boolean =>
  !/^\.greenloop\/(?:build\.(?:ya?ml|schema\.json)|\w+\.parser|README\.md)$/.test(path);

function matcherOf(globs: readonly string[]): (path: string) => boolean {
  // Folders such as `(checkout)` and `[id]` are common, so a glob also matches the path that it spells.
  const any = (patterns: string[]): ((path: string) => boolean) => {
    const matches = picomatch(patterns, { dot: true });
    const folders = patterns.filter((glob) => glob.endsWith('/**')).map((glob) => glob.slice(0, -2));
    return (path) => matches(path) || folders.some((folder) => path.startsWith(folder));
  };
  const includes = globs.filter((glob) => !glob.startsWith('!'));
  const included = includes.length > 0 ? any(includes) : byDefault;
  const excluded = any(globs.filter((glob) => glob.startsWith('!')).map((glob) => glob.slice(1)));
  return (path) => included(path) && !excluded(path);
}

/** The files that a watch list names outright. They are watched even if git ignores them. */
export function namedFiles(globs: readonly string[] = []): string[] {
  return globs.filter((glob) => !glob.startsWith('!') && !picomatch.scan(glob).isGlob);
}

/** A fingerprint of one build's watched files, kept up to date change by change. */
export class WatchedFiles {
  readonly #matches: (path: string) => boolean;
  /** Only changes are added up. The random start keeps two lists from ever having the same fingerprint. */
  #sum = mix(randomUUID());

  constructor(globs: readonly string[] | undefined) {
    this.#matches = globs ? matcherOf(globs) : byDefault;
  }

  /** Equal for equal contents, by whatever steps they came about. */
  get fingerprint(): string {
    return this.#sum.toString(36);
  }

  has(path: string): boolean {
    return this.#matches(path);
  }

  /** Answers whether the file is watched. */
  update(path: string, before: string | null, after: string | null): boolean {
    if (!this.#matches(path)) return false;
    if (before !== null) this.#sum -= mix(`${path}\0${before}`);
    if (after !== null) this.#sum += mix(`${path}\0${after}`);
    return true;
  }
}
