import { type Failure, toFailure } from '#shared/domain/failure.ts';
import type { Chat } from '../chat/chat.ts';
import type { SafetyCommit, SafetyCommitResult, SafetyPushResult } from '../git/safety-commit.ts';
import { unlessAborted } from '../platform/abortable.ts';
import type { AutofixServices } from './services.ts';

const LISTED_PATHS = 10;

export interface SafetyGit {
  commit(target: SafetyCommit['target'], signal: AbortSignal): Promise<SafetyCommitResult>;
  push(commit: SafetyCommit, signal: AbortSignal): Promise<SafetyPushResult>;
  /** The user has said yes to pushing in this project. */
  mayPush(): boolean;
}

/** "Commit before autofix". What becomes of the commit and its push is noted in the task's chat, and stops nothing. */
export class SafetyCommits {
  readonly #services: AutofixServices;
  readonly #closing = new AbortController();
  /** One after another, since each moves the same branch. */
  #pushes = Promise.resolve();

  constructor(services: AutofixServices) {
    this.#services = services;
  }

  /** Resolves once the pushes so far have ended, or at once when `signal` aborts. */
  async pushed(signal: AbortSignal): Promise<void> {
    await unlessAborted(this.#pushes, signal).catch(() => undefined);
  }

  /** Resolves once the commit is made. The push goes on beside the task. */
  async saveWork(chat: Chat, signal: AbortSignal): Promise<void> {
    const { global, safetyGit } = this.#services;
    const { commitBeforeAutofix, commitTarget } = global.settings;
    if (!commitBeforeAutofix || !this.#services.git()) return;
    const note = (...failures: Failure[]): void => {
      for (const failure of failures) chat.log.append({ type: 'note', failure });
    };
    const result = await safetyGit.commit(commitTarget, signal).catch((error: unknown) => {
      signal.throwIfAborted();
      note({ code: 'autofixCommitFailed' }, this.#masked(toFailure(error)));
    });
    if (result?.kind !== 'committed') return;

    const { commit, secrets, tooLarge } = result;
    const params = { commit: commit.hash.slice(0, 7), branch: commit.branch };
    const leftOut = [...secrets, ...tooLarge];
    const paths = [...leftOut.slice(0, LISTED_PATHS), ...(leftOut.length > LISTED_PATHS ? ['…'] : [])].join(', ');
    note(
      paths ? { code: 'autofixCommittedWithout', params: { ...params, paths } } : { code: 'autofixCommitted', params },
    );
    const push = async (): Promise<void> => {
      // The user may have taken their yes back while an earlier push ran.
      if (!safetyGit.mayPush()) return;
      const pushed = await safetyGit.push(commit, this.#closing.signal);
      if (pushed.kind === 'pushed') note({ code: 'autofixPushed', params: { ...params, remote: pushed.remote } });
      else {
        const why = pushed.kind === 'failed' ? this.#masked(pushed.failure) : { code: 'gitNoRemote' as const };
        note({ code: 'autofixPushFailed', params }, why);
      }
    };
    // It rejects only when the project closes or its log cannot be written, and then there is nowhere to say so.
    if (safetyGit.mayPush()) this.#pushes = this.#pushes.then(push).catch(() => undefined);
  }

  dispose(): Promise<void> {
    this.#closing.abort();
    return this.#pushes;
  }

  #masked({ code, params }: Failure): Failure {
    const detail = params?.detail;
    return { code, params: typeof detail === 'string' ? { ...params, detail: this.#services.mask(detail) } : params };
  }
}
