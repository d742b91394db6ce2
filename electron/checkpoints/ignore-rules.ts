import fs from 'node:fs';
import ignore, { type Ignore } from 'ignore';
import { digest } from '../platform/content-hash.ts';

/** A longer line names no file, and compiling it takes quadratic time. */
const LONGEST_PATTERN = 4096;

/** One ignore file, as seen from some folder at or below it. */
interface Level {
  /** The way from the ignore file's folder to this one: empty, or ending in a slash. */
  prefix: string;
  matcher(): Ignore;
}

/** The ignore rules in force in one folder. Patterns are compiled only when a name has to be judged. */
export class IgnoreRules {
  /** Equal keys in the same folder mean equal verdicts. */
  readonly key: string;
  readonly #ignoreCase: boolean;
  /** The file that has the last word comes first. */
  readonly #levels: Level[];

  constructor(ignoreCase: boolean, levels: Level[] = [], key = String(ignoreCase)) {
    this.#ignoreCase = ignoreCase;
    this.#levels = levels;
    this.key = key;
  }

  /** Adds an ignore file of this folder, which outranks those before it. */
  with(patterns: string): IgnoreRules {
    if (!patterns) return this;
    const lines = (): string[] => patterns.split(/\r?\n/).filter(({ length }) => length <= LONGEST_PATTERN);
    const level = { prefix: '', matcher: once(() => this.#newMatcher().add(lines())) };
    const key = digest([this.key, this.#levels[0]?.prefix, patterns]);
    return new IgnoreRules(this.#ignoreCase, [level, ...this.#levels], key);
  }

  /** The rules in a subfolder that is not ignored. */
  inside(name: string): IgnoreRules {
    const levels = this.#levels.map((level): Level => {
      const prefix = `${level.prefix}${name}/`;
      // A matcher ignores all that is in a folder that it ignores, so it must learn when a deeper file overruled it.
      const matcher = once(() => {
        const outer = level.matcher();
        if (!outer.ignores(prefix)) return outer;
        const thisDepth = '*/'.repeat(prefix.split('/').length - 1);
        return this.#newMatcher().add(outer).add(`!/${thisDepth}`);
      });
      return { prefix, matcher };
    });
    return new IgnoreRules(this.#ignoreCase, levels, this.key);
  }

  ignores(name: string, isFolder: boolean): boolean {
    for (const level of this.#levels) {
      const { ignored, unignored } = level.matcher().test(`${level.prefix}${name}${isFolder ? '/' : ''}`);
      if (ignored || unignored) return ignored;
    }
    return false;
  }

  #newMatcher(): Ignore {
    return ignore({ ignoreCase: this.#ignoreCase, allowRelativePaths: true });
  }
}

/** Empty when it cannot be read, as for git. Windows PowerShell writes such files in UTF-16. */
export function readRulesFile(file: string): string {
  try {
    if (!fs.statSync(file, { throwIfNoEntry: false })?.isFile()) return '';
    const bytes = fs.readFileSync(file);
    const encoding = { fffe: 'utf-16le', feff: 'utf-16be' }[bytes.toString('hex', 0, 2)];
    return new TextDecoder(encoding).decode(bytes);
  } catch {
    return '';
  }
}

function once<Value>(create: () => Value): () => Value {
  let value: Value | undefined;
  return () => (value ??= create());
}
