import { World } from '../world.ts';

export async function setTimeout(ms = 0, value?: unknown, options?: { signal?: AbortSignal }): Promise<unknown> {
  await World.current.clock.sleep(ms, options?.signal);
  options?.signal?.throwIfAborted();
  return value;
}

/** A mere breather in long work, some of which runs while time stands still. */
export function setImmediate(): Promise<unknown> {
  return Promise.resolve();
}
