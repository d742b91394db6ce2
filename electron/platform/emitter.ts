export class Emitter<Value = void> {
  readonly #listeners = new Set<(value: Value) => void>();

  /** Returns its own unsubscribe. */
  on(listener: (value: Value) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  emit(value: Value): void {
    for (const listener of Array.from(this.#listeners)) listener(value);
  }

  /** Resolves once `condition` holds: now, or after some emit. Rejects with the signal's reason. */
  until(condition: () => boolean, signal?: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      const check = (): void => {
        if (!signal?.aborted && !condition()) return;
        off();
        signal?.removeEventListener('abort', check);
        if (signal?.aborted) reject(signal.reason as Error);
        else resolve();
      };
      const off = this.on(check);
      signal?.addEventListener('abort', check);
      check();
    });
  }
}
