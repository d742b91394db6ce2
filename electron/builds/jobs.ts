import { readdir, rm } from 'node:fs/promises';
import path from 'node:path';
import type { JobKind } from '#shared/domain/jobs.ts';
import { Emitter } from '../platform/emitter.ts';
import type { Author } from '../workspace/ledger.ts';
import type { Change, Sighting } from '../workspace/workspace.ts';
import { Builds, type BuildsOptions } from './builds.ts';
import type { ProjectConfig } from './config/definitions.ts';
import { Deploys } from './deploys.ts';
import type { JobGroup } from './job-group.ts';
import { type JobContext, logName } from './job-run.ts';
import { isDataFile, OwnWrites } from './own-writes.ts';
import { Scripts } from './scripts.ts';

/** What a running server writes whenever it likes, so that no habit could give it away. */
const RUNTIME_FILE = /\.(?:log|pid|db|sqlite3?)(?:-wal|-shm|-journal)?$|(?:^|\/)nohup\.out$/;

export interface JobsOptions extends Omit<BuildsOptions, 'ownWrites'> {
  /** Whether someone may be saving files while the builds run. */
  attended: boolean;
}

/** A project's builds, deploy entries and scripts, and how they follow its files. */
export class Jobs {
  readonly changed = new Emitter();
  readonly builds: Builds;
  readonly deploys: Deploys;
  readonly scripts: Scripts;
  readonly #ownWrites = new OwnWrites();
  readonly #attended: boolean;
  readonly #logFolder: string;
  #pauseMs = 0;

  constructor(context: JobContext, options: JobsOptions) {
    this.#attended = options.attended;
    this.#logFolder = context.logFolder;
    this.builds = new Builds(context, { ...options, ownWrites: this.#ownWrites });
    this.deploys = new Deploys(context);
    this.scripts = new Scripts(context);
    for (const group of this.#groups) group.changed.on(() => this.changed.emit());
  }

  group(kind: JobKind): JobGroup {
    return { build: this.builds, deploy: this.deploys, script: this.scripts }[kind];
  }

  configure({ builds, deploy, scripts }: ProjectConfig): void {
    this.builds.configure(builds);
    this.deploys.configure(deploy);
    this.scripts.configure(scripts);
  }

  /** For before anything runs: removes the output of jobs that have since been renamed or removed. */
  async removeOldLogs(): Promise<void> {
    const wanted = new Set(this.#groups.flatMap(({ views }) => views.map(logName)));
    for (const name of await readdir(this.#logFolder).catch(() => [])) {
      if (!wanted.has(name)) await rm(path.join(this.#logFolder, name)).catch(() => undefined);
    }
  }

  /** Who made a change that was none of Greenloop's. */
  attribute(sighting: Sighting): Author {
    if (this.deploys.anyRunning && RUNTIME_FILE.test(sighting.path)) return 'build';
    const { author, pauseMs } = this.#ownWrites.judge(sighting);
    this.#pauseMs = Math.max(this.#pauseMs, pauseMs);
    // A call from a terminal should not rerun for each output, but an edit to a source file must still be seen.
    const isOutput = sighting.before === null || sighting.after === null || isDataFile(sighting.path);
    return author === 'unknown' && !this.#attended && isOutput ? 'build' : author;
  }

  noteChanges(changes: readonly Change[]): void {
    const edits = changes.filter(({ author }) => author !== 'build');
    const pauseMs = this.#pauseMs;
    this.#pauseMs = 0;
    if (edits.length === 0) return;
    this.deploys.noteChanges(edits);
    this.builds.noteChanges(edits, pauseMs);
  }

  async dispose(): Promise<void> {
    await Promise.all(this.#groups.map((group) => group.dispose()));
  }

  get #groups(): JobGroup[] {
    return [this.builds, this.deploys, this.scripts];
  }
}
