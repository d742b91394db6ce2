import type { Builds } from '../builds/builds.ts';
import { warmUpCheatCheck } from '../cheats/in-worker.ts';

/** Loads the code that a task needs while the first build runs, when the process has nothing else to do. */
export async function warmUp(builds: Builds, signal: AbortSignal): Promise<void> {
  await builds.changed.until(() => builds.views.some(({ state }) => state === 'running'), signal);
  warmUpCheatCheck([]);
  // Node's own HTTP client comes with the first use of `Response`.
  new Response();
  // The smallest of the providers' packages, for the code that they all share.
  await Promise.all([import('../engines/native/native-engine.ts'), import('@ai-sdk/openai-compatible')]);
}
