import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { messageOf } from '#shared/domain/failure.ts';
import { ToolError } from './tool.ts';
import type { Jobs } from './worker.ts';

const WORKER_FILE = import.meta.url.endsWith('.ts') ? './worker.ts' : './tool-worker.js';
const TIME_LIMIT_MS = 30_000;

/** Parses in a thread of its own, so that no input can block the app or outlast a stop. */
export async function inWorker<Job extends keyof Jobs>(
  job: Job,
  input: Parameters<Jobs[Job]>[0],
  signal: AbortSignal,
): Promise<Awaited<ReturnType<Jobs[Job]>>> {
  signal.throwIfAborted();
  const deadline = AbortSignal.timeout(TIME_LIMIT_MS);
  const worker = new Worker(new URL(WORKER_FILE, import.meta.url), {
    workerData: { job, input },
    execArgv: [],
    resourceLimits: { maxOldGenerationSizeMb: 1024 },
  }).on('error', () => undefined);
  try {
    const [result] = await once(worker, 'message', { signal: AbortSignal.any([signal, deadline]) });
    return result as Awaited<ReturnType<Jobs[Job]>>;
  } catch (error) {
    signal.throwIfAborted();
    const cause = deadline.aborted ? `it took over ${TIME_LIMIT_MS / 1000} seconds` : messageOf(error);
    throw new ToolError(`The content could not be parsed: ${cause}.`);
  } finally {
    await worker.terminate();
  }
}
