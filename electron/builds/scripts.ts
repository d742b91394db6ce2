import type { ScriptView } from '#shared/domain/jobs.ts';
import type { ScriptDefinition } from './config/definitions.ts';
import { JobGroup } from './job-group.ts';
import { type JobContext, JobRun } from './job-run.ts';

/** Commands that run only on demand. */
export class Scripts extends JobGroup<ScriptDefinition> {
  constructor(context: JobContext) {
    super('script', context);
  }

  get views(): ScriptView[] {
    return this.definitions.map(({ name, command }) => {
      const run = this.runs.get(name);
      const state = !run || run.outcome === 'stopped' ? 'idle' : run.outcome;
      return { kind: 'script', name, command, state, run: run?.view };
    });
  }

  async run(name: string): Promise<void> {
    const definition = this.confirmedDefinition(name);
    if (!(await this.makeWay(name))) return;
    const run = new JobRun(this.context, { kind: 'script', definition, timeoutMs: definition.timeoutMs });
    this.runs.set(name, run);
    this.changed.emit();
    void run.finished.then(() => this.changed.emit());
  }
}
