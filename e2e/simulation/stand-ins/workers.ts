import type { Cheat } from '#shared/domain/autofix.ts';
import { type CheatOptions, findCheatsInFiles } from '../../../electron/cheats/in-files.ts';
import type { ChangedFile } from '../../../electron/cheats/source.ts';
import { type CheckpointOptions, CheckpointStore } from '../../../electron/checkpoints/checkpoint-store.ts';
import type { Checkpoints, ScannedDelta } from '../../../electron/checkpoints/checkpoints.ts';
import { World } from '../world.ts';

/** The real checkpoint store and the real cheat check, on this thread, with a delay in place of each message. */

export function openCheckpoints(options: CheckpointOptions): Checkpoints {
  const world = World.current;
  const store = new CheckpointStore(options);
  let queue: Promise<unknown> = Promise.resolve();
  // The disk dates a change by the real clock.
  const redate = (deltas: ScannedDelta[]): void => {
    for (const delta of deltas) if (delta.after) delta.changedAt = world.writtenAt.get(delta.path) ?? 0;
  };
  const send = async (method: keyof Checkpoints, args: unknown[]): Promise<unknown> => {
    await world.pause(5);
    const result: unknown = await world.clock.instantly(Reflect.apply(store[method], store, args) as Promise<unknown>);
    if (method === 'scan') redate(result as ScannedDelta[]);
    if (method === 'take') redate((result as { changes: ScannedDelta[] }).changes);
    await world.pause(5);
    return result;
  };
  return new Proxy(store, {
    get:
      (_store, method: keyof Checkpoints) =>
      (...args: unknown[]) => {
        const result = queue.then(() => send(method, args));
        queue = result.catch(() => undefined);
        return result;
      },
  });
}

export async function findCheatsInWorker(
  files: readonly ChangedFile[],
  { signal, ...options }: CheatOptions = {},
): Promise<Cheat[]> {
  await World.current.pause(50, signal);
  signal?.throwIfAborted();
  return World.current.clock.instantly(findCheatsInFiles(files, options));
}

/** There is no thread to start. */
export function warmUpCheatCheck(): void {}
