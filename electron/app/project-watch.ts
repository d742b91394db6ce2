import path from 'node:path';
import { type Failure, toFailure } from '#shared/domain/failure.ts';
import type { Flux } from '../builds/pacing.ts';
import { trackedButIgnored } from '../git/tracked-but-ignored.ts';
import { modifiedAt } from '../platform/modified-at.ts';
import { findRepository } from '../platform/repository-folders.ts';
import { Installs } from './installs.ts';
import type { Project } from './project.ts';

/** Each of these is read whole at every full look at the disk. */
const MAX_TRACKED_BUT_IGNORED = 500;
/** A lock on git's index that is older than this was left by a crash. */
const OLDEST_LOCK_MS = 120_000;

/** The watcher's reports that one scan looks into. */
interface Reports {
  since: number;
  /** Absent: anything may have changed. */
  paths?: Set<string>;
}

/** Keeps a trusted project's workspace, configuration and git status up to date with the disk. */
export class ProjectWatch implements Flux {
  /** Resolves once any later change is sure to be seen, or it is known that it will not be. */
  readonly started: Promise<void>;
  /** Why the files cannot be followed. */
  failure?: Failure;
  readonly #project: Project;
  readonly #installs: Installs;
  #scanning?: Reports;
  #waiting?: Reports;
  #watcher?: { dispose(): Promise<void> };
  #disposed = false;

  constructor(project: Project) {
    this.#project = project;
    this.#installs = new Installs(project.root);
    this.started = this.#start().catch((error: unknown) => this.#report(toFailure(error)));
    project.setup.configChanged.on(() => void project.followNamedFiles());
    project.workspace.changed.on(() => project.git.refreshSoon());
  }

  get unreadSince(): number | undefined {
    return this.#scanning?.since;
  }

  isToolWriting(): boolean {
    if (this.#installs.underWay) return true;
    // Git holds this lock for as long as it rewrites the files.
    const gitFolder = findRepository(this.#project.root)?.gitFolder;
    return gitFolder !== undefined && Date.now() < modifiedAt(path.join(gitFolder, 'index.lock')) + OLDEST_LOCK_MS;
  }

  async dispose(): Promise<void> {
    this.#disposed = true;
    await this.started;
    await this.#watcher?.dispose();
  }

  async #start(): Promise<void> {
    const { root, env, workspace, setup, git } = this.#project;
    const { watchFolder } = await import('../platform/watcher.ts');
    this.#watcher = await watchFolder(root, (paths) => this.#noteReport(paths === 'everything' ? undefined : paths));
    await Promise.all([workspace.refresh(), setup.reload(), git.refresh()]);
    await this.#project.followNamedFiles();
    const tracked = git.view ? await trackedButIgnored(root, env) : [];
    await workspace.follow(tracked.slice(0, MAX_TRACKED_BUT_IGNORED));
  }

  #noteReport(paths?: string[]): void {
    if (this.#disposed) return;
    const { jobs, setup, git } = this.#project;
    const isGit = (name: string): boolean => /^\.git(?:$|\/)/.test(name);
    if (paths?.some(isGit) ?? true) git.refreshSoon();
    const files = paths?.filter((name) => !isGit(name) || name === '.git/info/exclude');
    if (files?.length === 0) return;
    // Configuration is often ignored by git, and then the workspace reports nothing of it.
    void setup.reload(files);
    this.#waiting ??= { since: Date.now(), paths: new Set() };
    if (!files) this.#waiting.paths = undefined;
    for (const name of files ?? []) this.#waiting.paths?.add(name);
    if (!this.#scanning) void this.#scanWaiting();
    if (this.#installs.note(files)) jobs.builds.noteInstall();
  }

  /** One scan at a time: in a burst, each of hundreds would list the same folders again. */
  async #scanWaiting(): Promise<void> {
    while (this.#waiting && !this.#disposed) {
      const { paths } = this.#waiting;
      [this.#scanning, this.#waiting] = [this.#waiting, undefined];
      await this.#scan(paths && [...paths]);
    }
    this.#scanning = undefined;
  }

  async #scan(files?: string[]): Promise<void> {
    // After a failure nothing is known of the other files, and a new ignore rule may have brought them under the limit.
    const recovering = this.failure !== undefined && (files?.some((name) => name.endsWith('.gitignore')) ?? true);
    try {
      await this.#project.workspace.refresh(recovering ? undefined : files);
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
