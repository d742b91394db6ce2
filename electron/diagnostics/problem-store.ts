import { type Diagnostic, MOST_DIAGNOSTICS } from '#shared/domain/diagnostics.ts';
import type { Doubt, Problem } from './problem.ts';
import type { Folder, ProjectPaths } from './project-paths.ts';

/** Room beyond the limit, so that the store is thinned now and then and not at each report. */
const SLACK = 5000;

export interface Entry {
  problem: Problem;
  folder: Folder;
  /** The parser that reported it. */
  family: string;
  /** Which of several interleaved outputs it came from. */
  channel: object;
  /** Counts up from 0 through the log. */
  order: number;
}

function identity(file: string | undefined, { severity, line, column, code, test, message }: Problem): string {
  return [severity, file, line, column, code, test, message.split('\n', 1)[0]].join('\0');
}

/** The best `MOST_DIAGNOSTICS` by rank (lowest first), in the order in which they came. */
function capped<T>(items: T[], rank: (item: T) => number): T[] {
  if (items.length <= MOST_DIAGNOSTICS) return items;
  const kept = new Set(items.toSorted((a, b) => rank(a) - rank(b)).slice(0, MOST_DIAGNOSTICS));
  return items.filter((item) => kept.has(item));
}

function distinct<T>(items: T[], key: (item: T) => string): T[] {
  const seen = new Set<string>();
  return items.filter((item) => seen.size < seen.add(key(item)).size);
}

function toDiagnostic(problem: Problem, path: string | undefined): Diagnostic {
  const { severity, line, column } = problem;
  // A pattern or a cut by length can take half of a character, which a model's provider would refuse.
  const [file, code, test, title = test, message] = [
    path,
    problem.code,
    problem.test,
    problem.title,
    problem.message,
  ].map((text) => text?.toWellFormed());
  const text = message?.trimEnd() || (title === undefined ? 'No message was printed.' : '');
  return {
    severity,
    ...(file !== undefined && { file }),
    ...(file !== undefined && line !== undefined && { line, ...(column !== undefined && { column }) }),
    ...(code && { code }),
    message: title === undefined || text === '' ? (title ?? text) : `${title}: ${text}`,
    ...(test !== undefined && { test }),
    ...(problem.fatal && severity === 'error' && { fatal: true }),
  };
}

/** The problems of one log, in bounded memory. */
export class ProblemStore {
  readonly #paths: ProjectPaths;
  #entries: Entry[] = [];
  #count = 0;

  constructor(paths: ProjectPaths) {
    this.#paths = paths;
  }

  /** The `order` that the next problem gets. */
  get next(): number {
    return this.#count;
  }

  add(entry: Omit<Entry, 'order'>): Entry {
    if (this.#entries.length >= MOST_DIAGNOSTICS + SLACK) this.#thin();
    const added = { ...entry, order: this.#count++ };
    this.#entries.push(added);
    return added;
  }

  /** Takes out the entries from `order` on that pass the test. */
  remove(order: number, test: (entry: Entry) => boolean): void {
    const later = this.#entries.splice(this.#entries.findLastIndex((entry) => entry.order < order) + 1);
    for (const entry of later) if (!test(entry)) this.#entries.push(entry);
  }

  diagnostics(failed: boolean, isIgnored: (text: string) => boolean): Diagnostic[] {
    const wanted = this.#entries.filter(({ problem }) => {
      if (problem.doubt === 'dismissed' || (problem.message === '' && (problem.test ?? problem.file) === undefined))
        return false;
      return !isIgnored(problem.message.split('\n', 1)[0] ?? '');
    });
    const explained = wanted.some(({ problem }) => problem.severity === 'error' && problem.doubt !== 'last-resort');
    const counts = (doubt: Doubt | undefined): boolean =>
      doubt === undefined || doubt === 'severity' || (failed && (doubt === 'unless-failed' || !explained));

    const files = new Map<Folder, Map<string, string>>();
    const fileOf = ({ problem: { file, otherFiles = [], searchIn }, folder }: Entry): string | undefined => {
      if (file === undefined) return undefined;
      const known = files.get(folder) ?? new Map<string, string>();
      const resolved = known.get(file) ?? this.#paths.resolve([file, ...otherFiles], folder, searchIn);
      files.set(folder, known.set(file, resolved));
      return resolved;
    };
    const all = wanted
      .filter(({ problem }) => counts(problem.doubt))
      .map((entry) => {
        const mild = entry.problem.doubt === 'severity' && !failed;
        return toDiagnostic(mild ? { ...entry.problem, severity: 'warning' } : entry.problem, fileOf(entry));
      });
    const unique = distinct(all, (diagnostic) => identity(diagnostic.file, diagnostic));
    return capped(unique, ({ severity }) => (severity === 'error' ? 0 : 1));
  }

  #thin(): void {
    const live = this.#entries.filter(({ problem }) => problem.doubt !== 'dismissed');
    const unique = distinct(live, ({ problem, folder }) =>
      identity([problem.doubt, folder.path, folder.guesses[0], problem.file].join('\0'), problem),
    );
    const rank = ({ problem }: Entry): number =>
      problem.doubt === 'last-resort' ? 3 : problem.severity === 'warning' ? 2 : problem.doubt ? 1 : 0;
    this.#entries = capped(unique, rank);
  }
}
