import type { GitView } from '#shared/domain/git.ts';
import { World } from '../world.ts';

export * from '../../../electron/git/status.ts';

export async function readGitStatus(): Promise<GitView> {
  await World.current.pause(30);
  return World.current.git;
}
