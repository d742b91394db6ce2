import type { DeployState, DeployView } from '#shared/domain/jobs.ts';
import type { Change } from '../workspace/workspace.ts';
import type { DeployDefinition } from './config/definitions.ts';
import { JobGroup } from './job-group.ts';
import { type JobContext, JobRun } from './job-run.ts';
import { StartupOutput, waitForUrl } from './readiness.ts';
import { RestartCauses } from './restart-causes.ts';

interface Deployment {
  ready: boolean;
  url?: string;
  /** The files have changed since it started. */
  outdated: boolean;
  causes: RestartCauses;
}

/** Long-running processes. One that the user has started follows the files whenever the builds are green. */
export class Deploys extends JobGroup<DeployDefinition> {
  /** Those that the user has started and not stopped, whether or not their process still lives. */
  readonly #started = new Map<string, Deployment>();

  constructor(context: JobContext) {
    super('deploy', context);
  }

  get views(): DeployView[] {
    return this.definitions.map(({ name, command }) => {
      const state = this.#stateOf(name);
      const url = state === 'ready' ? this.#started.get(name)?.url : undefined;
      return { kind: 'deploy', name, command, state, url, run: this.runs.get(name)?.view };
    });
  }

  async run(name: string): Promise<void> {
    const definition = this.confirmedDefinition(name);
    const { ready } = definition;
    const url = ready && 'url' in ready ? ready.url : undefined;
    const causes = this.#started.get(name)?.causes ?? new RestartCauses();
    const deployment: Deployment = { ready: false, url, outdated: false, causes };
    this.#started.set(name, deployment);
    const output = await StartupOutput.create(ready && 'pattern' in ready ? ready.pattern : undefined);
    // The old process has to give up its port first.
    if (!(await this.makeWay(name)) || this.#started.get(name) !== deployment) return;

    causes.begin(Date.now());
    const becomeReady = (): void => {
      deployment.ready = true;
      this.changed.emit();
    };
    const onData = (data: string): void => {
      if (!output.read(data)) return;
      deployment.url ??= output.url;
      deployment.ready ||= output.matched;
      this.changed.emit();
    };
    const onBatch = (): void => {
      if (run.readProblems()) this.changed.emit();
    };
    const run = new JobRun(this.context, { kind: 'deploy', definition, onData, onBatch });
    this.runs.set(name, run);
    this.changed.emit();

    const ended = new AbortController();
    if (url) void waitForUrl(url, ended.signal).then((answered) => answered && becomeReady());
    if (!ready) becomeReady();
    void run.finished.then(() => {
      ended.abort();
      this.changed.emit();
    });
  }

  override async stop(name: string): Promise<void> {
    this.#started.delete(name);
    await super.stop(name);
    this.changed.emit();
  }

  noteChanges(changes: readonly Change[]): void {
    for (const deployment of this.#started.values()) {
      for (const change of changes) if (!deployment.causes.isOwn(change)) deployment.outdated = true;
    }
  }

  /** For when the builds are green. */
  restartOutdated(): void {
    for (const definition of this.definitions) {
      const { name, restart } = definition;
      if (restart && this.#started.get(name)?.outdated && this.context.isConfirmed('deploy', definition)) {
        void this.run(name);
      }
    }
  }

  #stateOf(name: string): DeployState {
    const deployment = this.#started.get(name);
    const exit = this.runs.get(name)?.exit;
    if (!deployment) return 'stopped';
    if (exit && exit.ended !== 'stopped') return exit.exitCode === 0 ? 'stopped' : 'failed';
    return deployment.ready ? 'ready' : 'starting';
  }
}
