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
import { type Flux, Pacing } from './pacing.ts';
import { TrackedBuild } from './tracked-build.ts';

const SLOW_BUILD_MS = 60_000;
/** Word of what a build wrote can come this long after its end. */
const LATE_WORD_MS = 1000;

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
  /** Undefined where the files are not watched. */
  flux(): Flux | undefined;
}

/** Drives `planBuilds`: keeps its inputs up to date, and starts and cancels what it says. */
export class Builds extends JobGroup<BuildDefinition> {
  readonly #options: BuildsOptions;
  readonly #tracked = new Map<string, TrackedBuild>();
  readonly #pacing = new Pacing();
  #states = new Map<string, BuildState>();
  #automatic = false;
  #settling = 0;
  #lastEndedAt = 0;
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
        inputs: this.#tracked.get(definition.name)?.inputs ?? '',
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
    return this.context.isConfigCurrent() && !this.#pacing.waiting && this.green;
  }

  /** From now on, builds run by themselves. Before, only `settle` runs them. */
  runAutomatically(): void {
    this.#automatic = true;
    this.#reconcile();
  }

  override configure(definitions: readonly BuildDefinition[]): void {
    for (const { name, watch } of definitions) {
      const tracked = this.#tracked.get(name) ?? new TrackedBuild();
      this.#tracked.set(name, tracked);
      tracked.watch(watch);
    }
    for (const tracked of this.#tracked.values()) tracked.overtaken = true;
    this.definitions = definitions;
    this.#reconcile();
    super.configure(definitions);
  }

  /** Takes in changes to the files. What the builds themselves wrote is left out by the caller. */
  noteChanges(changes: readonly Change[], pauseMs: number): void {
    const { ownWrites } = this.#options;
    const isSurelyAnEdit = ({ author, path }: Change): boolean =>
      author !== 'unknown' || ownWrites.wasSavedByHand(path);
    for (const [name, tracked] of this.#tracked) {
      tracked.noteChanges(changes, isSurelyAnEdit, this.runs.get(name)?.outcome === 'running');
    }
    const changedAt = changes.reduce((latest, change) => Math.max(latest, change.changedAt), 0);
    this.#pacing.noteChange(changedAt, this.#options.settings().debounceMs, pauseMs);
    this.#reconcile();
  }

  /** Packages have been installed. During a build that may be its own doing, and a rerun would never end. */
  noteInstall(): void {
    const now = Date.now();
    if (!this.#automatic || this.anyRunning || now < this.#lastEndedAt + LATE_WORD_MS) return;
    this.#pacing.noteChange(now, this.#options.settings().debounceMs);
    this.runAll();
  }

  /** Starts what had to wait for the configuration. */
  resume(): void {
    this.#reconcile();
  }

  run(name: string): void {
    this.confirmedDefinition(name);
    this.#demand([name]);
    this.#reconcile();
  }

  runAll(): void {
    this.#demand(this.definitions.filter(({ manual }) => !manual).map(({ name }) => name));
    this.#reconcile();
  }

  override async stop(name: string): Promise<void> {
    const tracked = this.#tracked.get(name);
    if (!tracked || !isPending({ state: this.#states.get(name) ?? 'idle' })) return;
    tracked.noteStop();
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
    this.#demand(again);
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

  /** A build cannot run while something it needs is red or stopped, so that is asked for too. */
  #demand(names: readonly string[]): void {
    const asked = new Set(names);
    for (const name of asked) {
      const tracked = this.#tracked.get(name);
      if (!tracked) continue;
      tracked.demand();
      for (const need of this.definition(name).needs) {
        const state = this.#states.get(need) ?? 'idle';
        if (state === 'idle' || isRed({ state })) asked.add(need);
      }
    }
  }

  #nodes(): BuildNode[] {
    return this.definitions.flatMap((definition) => {
      const { name, needs, manual } = definition;
      const tracked = this.#tracked.get(name);
      if (!tracked) return [];
      const needed = needs.map((need) => this.#tracked.get(need));
      tracked.inputs = digest([definition, tracked.fingerprint, needed.map((need) => need?.inputs)]);
      const { inputs, demanded, slow } = tracked;
      const confirmed = this.context.isConfirmed('build', definition);
      const needOvertaken = needed.some((need) => need?.overtaken);
      const standing = tracked.standing(this.runs.get(name)?.outcome, needOvertaken);
      return { name, needs, manual, inputs, confirmed, demanded, slow, ...standing };
    });
  }

  #reconcile(): void {
    if (this.disposed) return;
    const { mayStart, slowMayStart, wakeAt } = this.#pacing.look(this.#options.flux());
    const conditions = {
      limit: this.#options.settings().parallelBuilds,
      mayStart: this.context.isConfigCurrent() && (this.#automatic ? mayStart : this.#settling > 0),
      slowMayStart: this.#settling > 0 ? ('now' as const) : slowMayStart,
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
    if (wakeAt && this.#automatic) this.#timer = setTimeout(() => this.#reconcile(), Math.max(0, wakeAt - Date.now()));
    this.changed.emit();
  }

  #start(name: string): void {
    const definition = this.definition(name);
    const tracked = this.#tracked.get(name);
    if (!tracked) return;
    tracked.noteStart();
    const endWrites = this.#options.ownWrites.begin(`build:${name}`, Date.now());
    const run = new JobRun(this.context, { kind: 'build', definition, timeoutMs: definition.timeoutMs });
    this.runs.set(name, run);
    this.#states.set(name, 'running');
    void run.finished.then(({ ended }) => {
      endWrites(Date.now(), ended === 'stopped');
      this.#lastEndedAt = Date.now();
      if (ended !== 'stopped') tracked.slow = Date.now() - run.startedAt > SLOW_BUILD_MS;
      this.#reconcile();
    });
  }
}
