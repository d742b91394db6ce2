import { FailureError } from '#shared/domain/failure.ts';
import type { WriteLease } from '../workspace/lease.ts';

/** Runs a chat's undos one after another, each under the write lease. */
export class UndoOrder {
  /** Settles when no undo is under way. */
  idle: Promise<unknown> = Promise.resolve();

  /** Refuses while someone else has the lease: by the time that it is free, the files would be different. */
  async acquiring(lease: WriteLease, undo: () => Promise<void>): Promise<void> {
    if (lease.held) throw new FailureError('leaseHeld');
    await this.#run(lease.acquire(), undo);
  }

  /** For a chat whose turn or supervisor has the lease already. */
  holding(undo: () => Promise<void>): Promise<void> {
    return this.#run(Promise.resolve(undefined), undo);
  }

  #run(leased: Promise<(() => void) | undefined>, undo: () => Promise<void>): Promise<void> {
    const before = this.idle;
    const undone = leased.then((release) => before.then(undo).finally(release));
    this.idle = undone.catch(() => undefined);
    return undone;
  }
}
