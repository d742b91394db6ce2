import type { TestCounts } from '#shared/domain/diagnostics.ts';
import type { LineForm, Log, Reader } from './family.ts';
import { families } from './parsers/index.ts';
import { createPrefilter, type Prefilter } from './prefilter.ts';
import type { Problem } from './problem.ts';
import type { Entry, ProblemStore } from './problem-store.ts';
import type { Folder, ProjectPaths } from './project-paths.ts';
import type { ProjectPatterns } from './project-patterns.ts';

const MOST_TESTS = 1e9;

let sharedPrefilter: Prefilter | undefined;

/** V8 keeps a whole chunk alive for the sake of a slice of it, and a problem may outlive thousands of chunks. */
function detached(line: string): string {
  return ` ${line}`.slice(1);
}

export function addCounts(a: TestCounts | undefined, b: TestCounts | undefined): TestCounts | undefined {
  return a && b
    ? { passed: a.passed + b.passed, failed: a.failed + b.failed, skipped: a.skipped + b.skipped }
    : (a ?? b);
}

/** A summary may not add up, as when a test has printed into it. */
function plausible({ passed, failed, skipped }: TestCounts): TestCounts {
  const whole = (count: number): number => (Number.isInteger(count) && count > 0 && count <= MOST_TESTS ? count : 0);
  return { passed: whole(passed), failed: whole(failed), skipped: whole(skipped) };
}

/** One command's output, with every parser's state. A log has several when a task runner interleaves them. */
export class Channel {
  tests: TestCounts | undefined;
  readonly #store: ProblemStore;
  readonly #paths: ProjectPaths;
  readonly #patterns: ProjectPatterns | undefined;
  #folder: Folder;
  readonly #forms: LineForm[];
  readonly #prefilter: Prefilter;
  #reader: Reader | undefined;
  #previous = '';
  /** What the built-in parsers made of the present line. */
  #reported: Entry | undefined;
  #last: Entry | undefined;
  /** How many commands have started, and the `order` of the first problem since the last command or test run. */
  #commands = 0;
  #commandOrder = 0;

  constructor(store: ProblemStore, paths: ProjectPaths, folder: Folder, patterns: ProjectPatterns | undefined) {
    this.#store = store;
    this.#paths = paths;
    this.#patterns = patterns;
    this.#folder = folder;
    this.#forms = Object.entries(families).flatMap(([name, family]) => family(this.#logFor(name)));
    sharedPrefilter ??= createPrefilter(this.#forms);
    this.#prefilter = sharedPrefilter;
  }

  line(text: string): void {
    this.#reported = undefined;
    this.#parse(text);
    const claimed = this.#patterns !== undefined && this.#applyPatterns(this.#patterns, text);
    this.#previous = claimed ? '' : text;
  }

  clearScreen(): void {
    this.#restart();
    this.#reader = undefined;
  }

  #parse(text: string): void {
    if (this.#reader?.(detached(text))) return;
    this.#reader = undefined;
    for (const index of this.#prefilter(text)) {
      const form = this.#forms[index];
      if (!form?.pattern.test(text)) continue;
      const match = form.pattern.exec(detached(text));
      const result = match !== null && form.read(match);
      if (typeof result === 'function') this.#reader = result;
      if (result) return;
    }
  }

  /** The project's word overrules a built-in parser's, which still adds what it knows, such as continuation lines. */
  #applyPatterns(patterns: ProjectPatterns, text: string): boolean {
    const found = patterns.match(detached(text));
    if (found === undefined) return false;
    const builtIn = this.#reported;
    if (found === 'ignored') {
      if (builtIn) this.#store.remove(builtIn.order, (entry) => entry === builtIn);
      return true;
    }
    const entry = builtIn ?? this.#add('project', found.problem);
    // A parser that only suspected a problem here cannot know that the tool stopped.
    if (entry.problem.doubt !== undefined) entry.problem.fatal = false;
    const given = Object.entries(found.problem).filter(([, value]) => value !== undefined);
    Object.assign(entry.problem, Object.fromEntries(given), { doubt: undefined });
    entry.family = 'project';
    if (found.base !== undefined)
      entry.folder = { path: this.#paths.absolute(found.base, this.#paths.root), guesses: [] };
    return true;
  }

  #add(family: string, problem: Problem): Entry {
    return this.#store.add({ problem, family, folder: this.#folder, channel: this });
  }

  #restart(): void {
    this.#store.remove(0, ({ channel }) => channel === this);
    this.tests = undefined;
  }

  /** Some runners show no sign of starting before their first result, and the first test prints before that. */
  #withdrawPrints(runner: string, start: number): void {
    this.#store.remove(Math.min(start, this.#commandOrder), ({ channel, family, order, problem }) => {
      if (channel !== this || family === runner || family === 'project') return false;
      if (order >= start || problem.doubt === 'last-resort') return true;
      if (problem.severity === 'error' && problem.doubt !== 'dismissed') {
        problem.doubt = family === 'generic' ? 'last-resort' : 'unless-failed';
      }
      return false;
    });
  }

  #logFor(family: string): Log {
    let testsStart: { order: number; command: number } | undefined;
    const runStart = (): number | undefined => (testsStart?.command === this.#commands ? testsStart.order : undefined);
    return {
      previous: () => detached(this.#previous),
      report: (problem) => {
        this.#reported = this.#add(family, problem);
        this.#last = this.#reported;
        return problem;
      },
      takeCrash: () => {
        const problem = this.#last?.problem;
        this.#last = undefined;
        if (!problem?.fatal || problem.doubt !== 'unless-failed') return undefined;
        problem.doubt = 'dismissed';
        return problem;
      },
      startTests: () => {
        if (runStart() === undefined) testsStart = { order: this.#store.next, command: this.#commands };
      },
      finishTests: (counts) => {
        this.tests = addCounts(this.tests, counts && plausible(counts));
        const start = runStart() ?? this.#store.next;
        testsStart = undefined;
        this.#withdrawPrints(family, start);
        this.#commandOrder = this.#store.next;
      },
      startCommand: () => {
        this.#commands++;
        this.#commandOrder = this.#store.next;
      },
      restart: () => this.#restart(),
      isOwn: (file) => this.#paths.isOwn(file, this.#folder),
      absolute: (file) => this.#paths.absolute(file, this.#folder.path),
      folder: () => this.#folder,
      setFolder: (folder) => {
        this.#folder = folder;
      },
    };
  }
}
