import { Emitter } from '../platform/emitter.ts';

/** The right to change the project's files. One turn or task has it at a time, and the others wait in order. */
export class WriteLease {
  readonly changed = new Emitter();
  /** The first one holds it. */
  #queue: symbol[] = [];

  get held(): boolean {
    return this.#queue.length > 0;
  }

  /** Resolves to the function that gives it back. */
  async acquire(signal?: AbortSignal): Promise<() => void> {
    const ticket = Symbol();
    const release = (): void => {
      this.#queue = this.#queue.filter((other) => other !== ticket);
      this.changed.emit();
    };
    this.#queue.push(ticket);
    try {
      await this.changed.until(() => this.#queue[0] === ticket, signal);
    } catch (error) {
      release();
      throw error;
    }
    return release;
  }
}
