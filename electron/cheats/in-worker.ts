import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { Cheat } from '#shared/domain/autofix.ts';
import { unlessAborted } from '../platform/abortable.ts';
import type { CheatOptions } from './in-files.ts';
import type { ChangedFile } from './source.ts';
import type { CheckReply, CheckRequest } from './worker.ts';

const WORKER_FILE = import.meta.url.endsWith('.ts') ? './worker.ts' : './cheat-worker.js';
/** Long enough for the next attempt to find the grammars loaded. Their memory is given back only with the thread. */
const IDLE_MS = 120_000;
const TIME_LIMIT_MS = 60_000;
const MORE_FOR_A_FILE_MS = 500;
/** The thread lives from fix to fix, and V8 would keep doubling this part of its heap. */
const LIMITS = { maxYoungGenerationSizeMb: 8 };

let idle: { worker: Worker; timer: NodeJS.Timeout } | undefined;
let warming: Promise<unknown> = Promise.resolve();

function takeWorker(): Worker {
  // No `execArgv`: flags that were meant for the main script can stop a worker from starting.
  const worker =
    idle?.worker ?? new Worker(new URL(WORKER_FILE, import.meta.url), { execArgv: [], resourceLimits: LIMITS });
  clearTimeout(idle?.timer);
  idle = undefined;
  worker.ref();
  return worker;
}

function retire(): void {
  clearTimeout(idle?.timer);
  void idle?.worker.terminate();
  idle = undefined;
}

async function askWorker(files: readonly ChangedFile[], { signal, ...options }: CheatOptions): Promise<Cheat[]> {
  const worker = takeWorker();
  try {
    worker.postMessage({ files, options } satisfies CheckRequest);
    const [reply] = (await once(worker, 'message', { signal })) as [CheckReply];
    if ('error' in reply) throw new Error(reply.error);
    retire();
    worker.unref();
    idle = { worker, timer: setTimeout(retire, IDLE_MS).unref() };
    return reply.cheats;
  } catch (error) {
    void worker.terminate();
    throw signal?.aborted ? signal.reason : error;
  }
}

/** Starts the thread, and loads the grammars of these files, while there is something else to wait for. */
export function warmUpCheatCheck(paths: readonly string[]): void {
  const files = paths.map((path) => ({ path, before: 'a', after: 'b' }));
  // What fails here fails again in the real check, which reports it.
  warming = warming.then(() => askWorker(files, { signal: AbortSignal.timeout(TIME_LIMIT_MS) })).catch(() => undefined);
}

const sizeOf = ({ before = '', after = '' }: ChangedFile): number => before.length + after.length;

/** `findCheatsInFiles` on another thread, since a large file takes a second. An abort ends it at once. */
export async function findCheatsInWorker(
  files: readonly ChangedFile[],
  { signal = new AbortController().signal, ...options }: CheatOptions = {},
  limitMs: number = TIME_LIMIT_MS + files.length * MORE_FOR_A_FILE_MS,
): Promise<Cheat[]> {
  signal.throwIfAborted();
  if (files.length === 0) return [];
  await unlessAborted(warming, signal);
  const deadline = AbortSignal.timeout(limitMs);
  return askWorker(files, { ...options, signal: AbortSignal.any([signal, deadline]) }).catch((error: unknown) => {
    if (signal.aborted || !deadline.aborted) throw error;
    const largest = files.reduce((one, other) => (sizeOf(other) > sizeOf(one) ? other : one));
    return [{ kind: 'unchecked', subject: largest.path }];
  });
}
