import { FailureError } from '#shared/domain/failure.ts';
import type { JobKind, JobView } from '#shared/domain/jobs.ts';
import { Emitter } from '../platform/emitter.ts';
import type { JobDefinition } from './config/definitions.ts';
import type { JobContext, JobRun } from './job-run.ts';

/** What builds, deploy entries and scripts have in common: definitions by name, and the latest run of each. */
export abstract class JobGroup<Definition extends JobDefinition = JobDefinition> {
  readonly kind: JobKind;
  readonly changed = new Emitter();
  protected readonly context: JobContext;
  protected readonly runs = new Map<string, JobRun>();
  protected definitions: readonly Definition[] = [];
  protected disposed = false;

  constructor(kind: JobKind, context: JobContext) {
    this.kind = kind;
    this.context = context;
  }

  abstract get views(): JobView[];

  get anyRunning(): boolean {
    return this.runs.values().some(({ exit }) => !exit);
  }

  abstract run(name: string): Promise<void> | void;

  configure(definitions: readonly Definition[]): void {
    this.definitions = definitions;
    // The run of a job that is gone stays in the map, so that quitting waits for its end too.
    for (const [name, run] of this.runs) if (!definitions.some((job) => job.name === name)) void run.stop();
    this.changed.emit();
  }

  definition(name: string): Definition {
    const definition = this.definitions.find((job) => job.name === name);
    if (!definition) throw new FailureError('notFound', { name });
    return definition;
  }

  latestRun(name: string): JobRun | undefined {
    return this.runs.get(name);
  }

  async stop(name: string): Promise<void> {
    await this.runs.get(name)?.stop();
  }

  async reparse(): Promise<void> {
    for (const run of this.runs.values()) await run.reparse();
    this.changed.emit();
  }

  async dispose(): Promise<void> {
    this.disposed = true;
    await Promise.all([...this.runs.values()].map((run) => run.stop()));
  }

  protected confirmedDefinition(name: string): Definition {
    const definition = this.definition(name);
    if (!this.context.isConfirmed(this.kind, definition)) throw new FailureError('commandUnconfirmed', { name });
    return definition;
  }

  /** Ends the job's run, if it has one. False when another start or the end of the project got in between. */
  protected async makeWay(name: string): Promise<boolean> {
    const previous = this.runs.get(name);
    await previous?.stop();
    return !this.disposed && this.runs.get(name) === previous;
  }
}
