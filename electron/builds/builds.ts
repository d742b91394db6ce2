import type { Diagnostic, TestCounts } from '#shared/domain/diagnostics.ts';
import { type BuildState, type BuildView, isPending, isRed } from '#shared/domain/jobs.ts';
import type { Settings } from '#shared/domain/settings.ts';
import { digest } from '../platform/content-hash.ts';
import type { TerminalExit } from '../platform/terminal.ts';
import type { Change } from '../workspace/workspace.ts';
import type { BuildDefinition } from './config/definitions.ts';
import { type BuildNode, planBuilds } from './graph.ts';
import { JobGroup } from './job-group.ts';
import { type JobContext, JobRun } from './job-run.ts';
import type { OwnWrites } from './own-writes.ts';
import { WatchedFiles } from './watched-files.ts';

const SLOW_BUILD_MS = 60_000;
const PAUSE_IN_SAVES_MS = 5000;
/** After this many runs in a row were cancelled by what may be their own output, the next one may finish. */
const MAX_DOUBTFUL_CANCELS = 2;

/** A build as it stands. It has diagnostics only if it has run on the present state of the files. */
export interface BuildStatus {
  definition: BuildDefinition;
  state: BuildState;
  /** Names the present state of all that it depends on. */
  inputs: string;
  diagnostics: Diagnostic[];
  tests?: TestCounts;
  exit?: TerminalExit;
}

export interface BuildsOptions {
  ownWrites: OwnWrites;
  settings(): Pick<Settings, 'parallelBuilds' | 'debounceMs'>;
  /** Brings the workspace and the configuration up to date with the disk. */
  sync(): Promise<unknown>;
}

interface Tracked {
  watchKey: string;
  files: WatchedFiles;
  /** What the latest run ran on. */
  ranOn?: string;
  overtaken: boolean;
  doubtfulCancels: number;
  demanded: boolean;
  slow: boolean;
  /** The user stopped it on these inputs. */
  stoppedOn?: string;
}

/** Drives `planBuilds`: keeps its inputs up to date, and starts and cancels what it says. */
export class Builds extends JobGroup<BuildDefinition> {
  readonly #options: BuildsOptions;
  readonly #tracked = new Map<string, Tracked>();
  #states = new Map<string, BuildState>();
  #inputs = new Map<string, string>();
  #automatic = false;
  #settling = 0;
  #notBefore = 0;
  #lastChangeAt = 0;
  #timer?: NodeJS.Timeout;

  constructor(context: JobContext, options: BuildsOptions) {
    super('build', context);
    this.#options = options;
  }

  get statuses(): BuildStatus[] {
    return this.definitions.map((definition) => {
      const state = this.#states.get(definition.name) ?? 'idle';
      const run =
        state === 'passed' || state === 'warnings' || state === 'failed' ? this.runs.get(definition.name) : undefined;
      return {
        definition,
        state,
        inputs: this.#inputs.get(definition.name) ?? '',
        diagnostics: [],
        ...run?.parsed,
        exit: run?.exit,
      };
    });
  }

  get views(): BuildView[] {
    return this.statuses.map(({ definition: { name, command, needs, manual }, state }) => {
      return { kind: 'build', name, command, needs, manual, state, run: this.runs.get(name)?.view };
    });
  }

  /** Every build that runs by itself has passed on the files as they are. One that was cut short has not. */
  get green(): boolean {
    return this.statuses.every(
      ({ definition, state }) => state === 'passed' || state === 'warnings' || (state === 'idle' && definition.manual),
    );
  }

  /** Green, and the saves have paused. */
  get settledGreen(): boolean {
    return this.context.isConfigCurrent() && Date.now() >= this.#notBefore && this.green;
  }

  /** From now on, builds run by themselves. Before, only `settle` runs them. */
  runAutomatically(): void {
    this.#automatic = true;
    this.#reconcile();
  }

  override configure(definitions: readonly BuildDefinition[]): void {
    for (const { name, watch } of definitions) {
      const watchKey = digest(watch ?? null);
      const known = this.#tracked.get(name);
      if (known?.watchKey === watchKey) continue;
      const files = new WatchedFiles(watch);
      this.#tracked.set(name, {
        doubtfulCancels: 0,
        demanded: false,
        slow: false,
        ...known,
        overtaken: true,
        watchKey,
        files,
      });
    }
    for (const tracked of this.#tracked.values()) tracked.overtaken = true;
    this.definitions = definitions;
    this.#reconcile();
    super.configure(definitions);
  }

  /** Takes in changes to the files. What the builds themselves wrote is left out by the caller. */
  noteChanges(changes: readonly Change[], pauseMs: number): void {
    for (const [name, tracked] of this.#tracked) {
      const watched = changes.filter(({ path, before, after }) => tracked.files.update(path, before, after));
      if (watched.some((change) => this.#isSurelyAnEdit(change))) {
        tracked.overtaken = true;
        tracked.doubtfulCancels = 0;
      } else if (watched.some(({ before, after }) => before !== null && after !== null)) {
        const running = this.runs.get(name)?.outcome === 'running';
        if (running && !tracked.overtaken) tracked.overtaken = tracked.doubtfulCancels++ < MAX_DOUBTFUL_CANCELS;
      }
    }
    const { debounceMs } = this.#options.settings();
    // The debounce runs from the save itself, unless word of it came so late that more may be on the way.
    const savedAt = changes.reduce((latest, { changedAt }) => Math.max(latest, changedAt), Date.now() - debounceMs / 3);
    this.#lastChangeAt = Math.min(savedAt, Date.now());
    this.#notBefore = this.#lastChangeAt + Math.max(debounceMs, pauseMs);
    this.#reconcile();
  }

  /** Starts what had to wait for the configuration. */
  resume(): void {
    this.#reconcile();
  }

  run(name: string): void {
    this.confirmedDefinition(name);
    this.#demand(name);
    this.#reconcile();
  }

  runAll(): void {
    for (const { name, manual } of this.definitions) if (!manual) this.#demand(name);
    this.#reconcile();
  }

  override async stop(name: string): Promise<void> {
    const tracked = this.#tracked.get(name);
    if (!tracked || !isPending({ state: this.#states.get(name) ?? 'idle' })) return;
    tracked.demanded = false;
    tracked.stoppedOn = this.#inputs.get(name);
    await super.stop(name);
    this.#reconcile();
  }

  async stopAll(): Promise<void> {
    await Promise.all(this.definitions.toReversed().map(({ name }) => this.stop(name)));
  }

  override async reparse(): Promise<void> {
    await super.reparse();
    this.#reconcile();
  }

  /** Runs what has no result for the files as they are now, and `again` whatever it has. */
  async settle(signal: AbortSignal, again: readonly string[] = []): Promise<BuildStatus[]> {
    const isQuiet = (): boolean => !this.statuses.some(isPending);
    await this.#options.sync();
    for (const name of again) this.#demand(name);
    this.#settling++;
    try {
      do {
        this.#reconcile();
        await this.changed.until(isQuiet, signal);
        await this.#options.sync();
      } while (!isQuiet());
    } finally {
      this.#settling--;
    }
    return this.statuses;
  }

  override dispose(): Promise<void> {
    clearTimeout(this.#timer);
    return super.dispose();
  }

  #isSurelyAnEdit({ author, path }: Change): boolean {
    return author !== 'unknown' || this.#options.ownWrites.wasSavedByHand(path);
  }

  /** A build cannot run while something it needs is red or stopped, so that is asked for too. */
  #demand(name: string): void {
    const tracked = this.#tracked.get(name);
    if (!tracked) return;
    tracked.demanded = true;
    tracked.stoppedOn = undefined;
    for (const need of this.definition(name).needs) {
      const state = this.#states.get(need) ?? 'idle';
      if (state === 'idle' || isRed({ state })) this.#demand(need);
    }
  }

  #nodes(): BuildNode[] {
    this.#inputs = new Map();
    return this.definitions.flatMap((definition) => {
      const { name, needs, manual } = definition;
      const tracked = this.#tracked.get(name);
      if (!tracked) return [];
      const inputs = digest([definition, tracked.files.fingerprint, needs.map((need) => this.#inputs.get(need))]);
      this.#inputs.set(name, inputs);
      const confirmed = this.context.isConfirmed('build', definition);
      const node: BuildNode = {
        name,
        needs,
        manual,
        inputs,
        confirmed,
        demanded: tracked.demanded,
        slow: tracked.slow,
      };

      const outcome = this.runs.get(name)?.outcome;
      const { ranOn = '', stoppedOn } = tracked;
      // A change that overtakes a build overtakes all that was built on it.
      const overtaken = tracked.overtaken || needs.some((need) => this.#tracked.get(need)?.overtaken);
      if (outcome === 'running') node.running = { inputs: ranOn, overtaken };
      else if (stoppedOn === inputs) node.result = { inputs, state: 'stopped' };
      else if (outcome && outcome !== 'stopped') node.result = { inputs: ranOn, state: outcome };
      return node;
    });
  }

  #reconcile(): void {
    if (this.disposed) return;
    const now = Date.now();
    const slowNotBefore = this.#lastChangeAt + PAUSE_IN_SAVES_MS;
    const conditions = {
      limit: this.#options.settings().parallelBuilds,
      mayStart: this.context.isConfigCurrent() && (this.#automatic ? now >= this.#notBefore : this.#settling > 0),
      slowMayStart: this.#settling > 0 ? ('now' as const) : now >= slowNotBefore,
    };
    const { states, start, cancel } = planBuilds(this.#nodes(), conditions);
    this.#states = states;
    for (const name of cancel) void this.runs.get(name)?.stop();
    for (const name of start) this.#start(name);
    for (const [name, state] of states) {
      const tracked = this.#tracked.get(name);
      if (tracked && (state === 'blocked' || state === 'idle')) tracked.demanded = false;
    }

    clearTimeout(this.#timer);
    const wakeAt = [this.#notBefore, slowNotBefore].find((time) => time > now);
    if (wakeAt && this.#automatic) this.#timer = setTimeout(() => this.#reconcile(), wakeAt - now);
    this.changed.emit();
  }

  #start(name: string): void {
    const definition = this.definition(name);
    const tracked = this.#tracked.get(name);
    if (!tracked) return;
    Object.assign(tracked, { ranOn: this.#inputs.get(name), overtaken: false, demanded: false, stoppedOn: undefined });
    const endWrites = this.#options.ownWrites.begin(`build:${name}`, Date.now());
    const run = new JobRun(this.context, { kind: 'build', definition, timeoutMs: definition.timeoutMs });
    this.runs.set(name, run);
    this.#states.set(name, 'running');
    void run.finished.then(({ ended }) => {
      endWrites(Date.now(), ended === 'stopped');
      const latest = this.#tracked.get(name);
      if (latest && ended !== 'stopped') latest.slow = Date.now() - run.startedAt > SLOW_BUILD_MS;
      this.#reconcile();
    });
  }
}
