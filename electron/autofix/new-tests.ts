import path from 'node:path';
import type { NeedsYou } from '#shared/domain/autofix.ts';
import { isPending } from '#shared/domain/jobs.ts';
import type { BuildStatus } from '../builds/builds.ts';
import { languageOf, testRank } from '../cheats/languages.ts';
import { decodeText } from '../platform/text-file.ts';
import { readDiskFile } from '../workspace/disk.ts';
import type { Change } from '../workspace/workspace.ts';
import { isNewTest, type SavedTestFile } from './is-new-test.ts';
import { identityOf, withSeverity } from './problems.ts';
import type { AutofixServices } from './services.ts';
import { hasRun } from './verdict.ts';

/** Of all test files together, in characters. A test in a file past it never counts as new. */
const MAX_KEPT_TEXT = 20_000_000;
/** More than this at once is a checkout or a breakdown, not someone writing tests. */
const MAX_SAVED_FILES = 20;
const MAX_ERRORS = 200;
const KEY = 'newTests';

/** Rust keeps tests beside the code. */
function testsIn(file: string, text: string): string {
  if (testRank(file) > 0) return text;
  const start = text.search(/#\[(?:cfg\(test\)|(?:\w+::)?test)\b/);
  // The lines keep their numbers.
  return start < 0 ? '' : text.slice(0, start).replace(/[^\n]/g, '') + text.slice(start);
}

const mayHoldTests = (file: string): boolean =>
  file.endsWith('.rs') || (testRank(file) > 0 && languageOf(file) !== undefined);

/** The failing tests that the user has just written and that have never passed. */
export class NewTests {
  readonly #services: AutofixServices;
  readonly #onRead: () => void;
  /** The checkpoints do not hold what a user's save replaced, so the test files' text is kept here. */
  readonly #texts = new Map<string, string>();
  readonly #saved = new Map<string, SavedTestFile>();
  /** By build, the result that was last looked at. */
  readonly #seen = new Map<string, unknown>();
  #room = MAX_KEPT_TEXT;
  #started = false;
  #reads = 0;
  #queue = Promise.resolve();

  constructor(services: AutofixServices, onRead: () => void) {
    this.#services = services;
    this.#onRead = onRead;
  }

  /** Until the saves have been read, nobody knows whose a failing test is. */
  get reading(): boolean {
    return this.#reads > 0;
  }

  noteChanges(changes: readonly Change[]): void {
    const relevant = changes.filter((change) => mayHoldTests(change.path));
    if (!this.#started || relevant.length === 0) return;
    this.#read(async () => {
      for (const { path: file, before: hash, author } of relevant) {
        const before = this.#saved.get(file)?.before ?? (hash === null ? '' : this.#texts.get(file));
        const after = await this.#load(file);
        const theirs = author === 'user' || author === 'unknown' || this.#saved.has(file);
        if (theirs && before !== undefined) this.#saved.set(file, { path: file, before, after });
      }
      this.#seen.clear();
    });
  }

  /** Takes in the builds' latest results. */
  follow(statuses: readonly BuildStatus[]): void {
    const { workspace, attended, tasks } = this.#services;
    // Builds start once the files are known.
    if (!this.#started && attended && statuses.some(({ state }) => state === 'running')) {
      this.#started = true;
      const files = [...workspace.files()].filter(mayHoldTests);
      this.#read(async () => {
        for (const file of files) if (this.#room > 0) await this.#load(file);
      });
    }
    if (this.reading) return;
    const all = this.all;
    const saved = this.#saved.size > MAX_SAVED_FILES ? [] : [...this.#saved.values()];
    for (const { definition, diagnostics, state, tests } of statuses.filter(hasRun)) {
      if (this.#seen.get(definition.name) === diagnostics) continue;
      this.#seen.set(definition.name, diagnostics);
      const errors = withSeverity(diagnostics, 'error');
      const known = all.get(definition.name) ?? [];
      const theirs = errors.filter(
        (error) => known.includes(identityOf(error)) || (errors.length <= MAX_ERRORS && isNewTest(error, saved)),
      );
      // A run that stopped early says nothing of the tests that it did not reach.
      const stoppedEarly = state === 'failed' && errors.some(({ fatal, test }) => fatal || (!tests && !test));
      const found = theirs.map(identityOf);
      const next = [...found, ...(stoppedEarly ? known.filter((identity) => !found.includes(identity)) : [])];
      if (next.join() !== known.join()) tasks.remember(KEY, [...all.set(definition.name, next)]);
    }
    const automatic = statuses.filter(({ definition }) => !definition.manual);
    const allRan = automatic.every(
      (status) =>
        hasRun(status) && !status.diagnostics.some(({ fatal, file = '' }) => fatal || this.#cannotLoad(status, file)),
    );
    if (allRan && !statuses.some(isPending)) this.#saved.clear();
  }

  /** By build, the identities of their errors. */
  get all(): Map<string, string[]> {
    return new Map(this.#services.tasks.recall<[string, string[]][]>(KEY));
  }

  offers(statuses: readonly BuildStatus[]): NeedsYou[] {
    const all = this.all;
    return statuses.flatMap(({ definition: { name, manual }, diagnostics }): NeedsYou[] => {
      const known = (!manual && all.get(name)) || [];
      const first = known.length > 0 && diagnostics.find((problem) => known.includes(identityOf(problem)));
      if (!first) return [];
      return [{ build: name, reason: { code: 'taskNewTest', params: { test: first.test ?? first.file ?? name } } }];
    });
  }

  /** The user asks for them to be made to pass. */
  handOver(build: string): void {
    const all = this.all;
    all.delete(build);
    this.#services.tasks.remember(KEY, [...all]);
    this.#saved.clear();
  }

  dispose(): Promise<void> {
    this.#room = 0;
    return this.#queue;
  }

  /** A build that compiles its tests first has run none of them while a saved test file has an error. */
  #cannotLoad({ state, tests, diagnostics }: BuildStatus, file: string): boolean {
    return state === 'failed' && !tests && this.#saved.has(file) && !diagnostics.some(({ test }) => test);
  }

  async #load(file: string): Promise<string> {
    const onDisk = await readDiskFile(path.resolve(this.#services.workspace.root, file)).catch(() => null);
    const decoded = onDisk && onDisk !== 'other' ? await decodeText(onDisk.content) : undefined;
    const text = testsIn(file, decoded?.text ?? '');
    this.#room += this.#texts.get(file)?.length ?? 0;
    this.#texts.delete(file);
    if (text.length <= this.#room) this.#texts.set(file, text);
    this.#room -= this.#texts.get(file)?.length ?? 0;
    return text;
  }

  #read(work: () => Promise<void>): void {
    this.#reads++;
    this.#queue = this.#queue.then(work).finally(() => {
      if (--this.#reads === 0) this.#onRead();
    });
  }
}
