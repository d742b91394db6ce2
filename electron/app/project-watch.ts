import { type Failure, toFailure } from '#shared/domain/failure.ts';
import { trackedButIgnored } from '../git/tracked-but-ignored.ts';
import type { Project } from './project.ts';

/** Each of these is read whole at every full look at the disk. */
const MAX_TRACKED_BUT_IGNORED = 500;

/** Keeps a trusted project's workspace, configuration and git status up to date with the disk. */
export class ProjectWatch {
  /** Resolves once any later change is sure to be seen, or it is known that it will not be. */
  readonly started: Promise<void>;
  /** Why the files cannot be followed. */
  failure?: Failure;
  readonly #project: Project;
  #watcher?: { dispose(): Promise<void> };
  #disposed = false;

  constructor(project: Project) {
    this.#project = project;
    this.started = this.#start().catch((error: unknown) => this.#report(toFailure(error)));
    project.setup.configChanged.on(() => void project.followNamedFiles());
    project.workspace.changed.on(() => project.git.refreshSoon());
  }

  async dispose(): Promise<void> {
    this.#disposed = true;
    await this.started;
    await this.#watcher?.dispose();
  }

  async #start(): Promise<void> {
    const { root, env, workspace, setup, git } = this.#project;
    const { watchFolder } = await import('../platform/watcher.ts');
    this.#watcher = await watchFolder(
      root,
      (paths) => void this.#noteHints(paths === 'everything' ? undefined : paths),
    );
    await Promise.all([workspace.refresh(), setup.reload(), git.refresh()]);
    await this.#project.followNamedFiles();
    const tracked = git.view ? await trackedButIgnored(root, env) : [];
    await workspace.follow(tracked.slice(0, MAX_TRACKED_BUT_IGNORED));
  }

  async #noteHints(paths?: string[]): Promise<void> {
    if (this.#disposed) return;
    const { workspace, setup, git } = this.#project;
    const isGit = (name: string): boolean => /^\.git(?:$|\/)/.test(name);
    if (paths?.some(isGit) ?? true) git.refreshSoon();
    const files = paths?.filter((name) => !isGit(name) || name === '.git/info/exclude');
    if (files?.length === 0) return;
    // Configuration is often ignored by git, and then the workspace reports nothing of it.
    void setup.reload(files);
    // After a failure nothing is known of the other files, and a new ignore rule may have brought them under the limit.
    const recovering = this.failure !== undefined && (files?.some((name) => name.endsWith('.gitignore')) ?? true);
    try {
      await workspace.refresh(recovering ? undefined : files);
      if (recovering) this.#report(undefined);
    } catch (error) {
      this.#report(toFailure(error));
    }
  }

  #report(failure: Failure | undefined): void {
    this.failure = failure;
    this.#project.changed.emit();
  }
}
