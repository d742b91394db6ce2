import type { GitView, GitWork } from '#shared/domain/git.ts';
import { Emitter } from '../platform/emitter.ts';
import { readGitStatus } from './status.ts';

/** Longer than the builds' debounce, so that git does not compete with a build's start. */
const DELAY_MS = 400;

/** A repository's status, read again soon after anything changes. */
export class LiveStatus {
  readonly changed = new Emitter();
  readonly #root: string;
  readonly #env: Record<string, string>;
  #status: GitView | null = null;
  #revision = 0;
  #running?: GitWork;
  #reading = Promise.resolve();
  #timer?: NodeJS.Timeout;
  #disposed = false;

  constructor(root: string, env: Record<string, string>) {
    this.#root = root;
    this.#env = env;
  }

  get view(): GitView | null {
    const running = this.#running;
    return this.#status && { ...this.#status, revision: this.#revision, ...(running && { running }) };
  }

  showRunning(work: GitWork | undefined): void {
    this.#running = work;
    if (!this.#disposed) this.changed.emit();
  }

  refresh(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#reading = this.#reading.then(async () => {
      if (this.#disposed) return;
      // Git fails for a moment while it rewrites its own files, and a change follows when it is done.
      this.#status = await readGitStatus(this.#root, this.#env).catch(() => this.#status);
      this.#revision++;
      if (!this.#disposed) this.changed.emit();
    });
    return this.#reading;
  }

  refreshSoon(): void {
    if (!this.#disposed) this.#timer ??= setTimeout(() => void this.refresh(), DELAY_MS);
  }

  dispose(): Promise<void> {
    this.#disposed = true;
    clearTimeout(this.#timer);
    return this.#reading;
  }
}
