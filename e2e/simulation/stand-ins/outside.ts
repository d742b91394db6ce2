import type { Engine } from '../../../electron/engines/engine.ts';
import type { Succession } from '../../../electron/platform/strays.ts';
import type { Watch } from '../../../electron/platform/tree-watch.ts';
import { World } from '../world.ts';

export { OWNER_TAG } from '../../../electron/platform/strays.ts';

/** A simulated crash leaves no process behind. */
export async function succeedOwner(): Promise<Succession> {
  return { diedAt: World.current.diedAt, resign: () => undefined };
}

export async function watchFolder(_root: string, onChange: (paths: string[]) => void): Promise<Watch> {
  const world = World.current;
  await world.pause(10);
  world.watcher = onChange;
  return {
    async dispose() {
      world.watcher = undefined;
    },
  };
}

export async function trackedButIgnored(): Promise<string[]> {
  return [];
}

export async function modelEngine(): Promise<Engine | undefined> {
  await World.current.pause(5);
  return World.current.engine;
}
