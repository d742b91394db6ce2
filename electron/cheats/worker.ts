import { parentPort } from 'node:worker_threads';
import type { Cheat } from '#shared/domain/autofix.ts';
import { messageOf } from '#shared/domain/failure.ts';
import { type CheatOptions, findCheatsInFiles } from './in-files.ts';
import type { ChangedFile } from './source.ts';

export interface CheckRequest {
  files: readonly ChangedFile[];
  options: Omit<CheatOptions, 'signal'>;
}

export type CheckReply = { cheats: Cheat[] } | { error: string };

async function answer({ files, options }: CheckRequest): Promise<CheckReply> {
  try {
    return { cheats: await findCheatsInFiles(files, options) };
  } catch (error) {
    return { error: messageOf(error) };
  }
}

parentPort?.on('message', (request: CheckRequest) => {
  void answer(request).then((reply) => parentPort?.postMessage(reply));
});
