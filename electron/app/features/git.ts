import { FailureError } from '#shared/domain/failure.ts';
import type { GitWork } from '#shared/domain/git.ts';
import { explainGitError } from '../../git/failures.ts';
import { openRepository, type Repository } from '../../git/repository.ts';
import { runGit } from '../../git/run-git.ts';
import { oneAtATime } from '../../platform/one-at-a-time.ts';
import type { Project } from '../project.ts';
import type { Feature } from './feature.ts';

type Operation<Value> = (repository: Repository) => Promise<Value>;

/** The terms on which the Git panel's operations run: after trust, in order, and never under an agent's writes. */
export class GitFeature implements Feature {
  readonly #project: Project;
  readonly #closing = new AbortController();
  readonly #stoppable: { running?: AbortController; draft?: AbortController } = {};
  readonly #pending = new Set<Promise<unknown>>();
  /** Two changes to the index at once would fail on git's lock. */
  readonly #inTurn = oneAtATime();

  constructor(project: Project) {
    this.#project = project;
  }

  async init(): Promise<void> {
    const { root, env, git } = this.#project;
    this.#project.requireTrust();
    const place = { cwd: root, env };
    if (!(await openRepository(place).catch(explainGitError))) await runGit(['init'], place).catch(explainGitError);
    await git.refresh();
  }

  /** Even a status can start a program that the repository's configuration names, so reading needs trust too. */
  async read<Value>(operation: Operation<Value>, stop?: AbortSignal): Promise<Value> {
    const { root, env } = this.#project;
    this.#project.requireTrust();
    const signal = AbortSignal.any([this.#closing.signal, ...(stop ? [stop] : [])]);
    const work = openRepository({ cwd: root, env, signal }).then((repository) => {
      if (!repository) throw new FailureError('gitNoRepository');
      return operation(repository);
    });
    this.#pending.add(work);
    return work.catch(explainGitError).finally(() => this.#pending.delete(work));
  }

  changeIndex<Value>(operation: Operation<Value>, stop?: AbortSignal): Promise<Value> {
    return this.#inTurn(() => this.read(operation, stop)).finally(() => this.#refresh());
  }

  /** For what may rewrite files, itself or through a hook. */
  changeFiles<Value>(operation: Operation<Value>, stop?: AbortSignal): Promise<Value> {
    const { workspace, git } = this.#project;
    return this.changeIndex(async (repository) => {
      if (workspace.lease.held) throw new FailureError('leaseHeld');
      const release = await workspace.lease.acquire();
      try {
        return await operation(repository);
      } finally {
        // Whoever takes the lease next must know the files and the branch as they are now.
        await Promise.allSettled([workspace.refresh(), git.refresh()]);
        release();
      }
    }, stop);
  }

  /** For what can take long. It shows in the view, can be stopped, and is the only one of its kind. */
  async run<Value>(work: GitWork, operation: Operation<Value>): Promise<Value> {
    if (this.#stoppable.running) throw new FailureError('gitBusy');
    const { git } = this.#project;
    const { signal } = (this.#stoppable.running = new AbortController());
    git.showRunning(work);
    try {
      if (work !== 'push' && work !== 'fetch') return await this.changeFiles(operation, signal);
      return await this.read(operation, signal).finally(() => this.#refresh());
    } finally {
      this.#stoppable.running = undefined;
      git.showRunning(undefined);
    }
  }

  async draftMessage(): Promise<string> {
    this.stop('draft');
    const { signal } = (this.#stoppable.draft = new AbortController());
    const { draftMessage } = await import('./git/draft-message.ts');
    return this.read((repository) => draftMessage(this.#project, repository, repository.signal ?? signal), signal);
  }

  stop(what: 'running' | 'draft'): void {
    this.#stoppable[what]?.abort(new FailureError('gitStopped'));
  }

  async dispose(): Promise<void> {
    this.#closing.abort(new FailureError('gitStopped'));
    await Promise.allSettled(this.#pending);
  }

  async #refresh(): Promise<void> {
    if (this.#project.trust.trusted) await this.#project.git.refresh();
  }
}
