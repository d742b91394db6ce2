import { type Failure, toFailure } from '#shared/domain/failure.ts';
import type { NumberedEvent } from '#shared/ipc/events.ts';

interface Follower<State> {
  subscribe(listener: (event: NumberedEvent) => void): () => void;
  load(): Promise<State>;
  onLoaded(state: State): void;
  onEvent(event: NumberedEvent): void;
  onFailure(failure: Failure): void;
}

/**
 * Loads a state, then passes on each event after it, once and in order. Events that come while it loads are held
 * back, and when one goes missing it loads again. Returns a function that stops it.
 */
export function follow<State extends { seq: number }>(follower: Follower<State>): () => void {
  let held: NumberedEvent[] = [];
  /** Null while loading. */
  let seq: number | null = null;
  let stopped = false;

  function receive(event: NumberedEvent): void {
    if (stopped) return;
    if (seq === null) {
      held.push(event);
    } else if (event.seq === seq + 1) {
      seq = event.seq;
      follower.onEvent(event);
    } else if (event.seq > seq) {
      held.push(event);
      load();
    }
  }

  function begin(state: State): void {
    if (stopped) return;
    const early = held;
    held = [];
    seq = state.seq;
    follower.onLoaded(state);
    for (const event of early) receive(event);
  }

  function load(): void {
    seq = null;
    follower.load().then(begin, (error: unknown) => {
      if (stopped) return;
      stop();
      follower.onFailure(toFailure(error));
    });
  }

  function stop(): void {
    stopped = true;
    unsubscribe();
  }

  const unsubscribe = follower.subscribe(receive);
  load();
  return stop;
}
