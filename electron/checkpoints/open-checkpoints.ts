import { Worker } from 'node:worker_threads';
import { FailureError, messageOf } from '#shared/domain/failure.ts';
import type { CheckpointOptions } from './checkpoint-store.ts';
import type { Method, Store, WorkerCall, WorkerReply } from './worker-messages.ts';

const WORKER_FILE = import.meta.url.endsWith('.ts') ? './worker.ts' : './checkpoint-worker.js';
/** Left to itself, V8 grows the young generation of a thread that lives for days to several times this. */
const RESOURCE_LIMITS = { maxYoungGenerationSizeMb: 24 };

type Result<Name extends Method> = Awaited<ReturnType<Store[Name]>>;

/** Starts its worker thread on first use or, if `eager`, at once, so that it boots while other things are read. */
export function openCheckpoints({ root, storeFolder, dataFolder }: CheckpointOptions, eager = false): Store {
  const waiting: PromiseWithResolvers<unknown>[] = [];
  let worker: Worker | undefined;
  /** Why no more calls are taken. A dead worker is not replaced: a new one would report every file as added. */
  let ended: FailureError | undefined;
  let disposed: Promise<void> | undefined;

  function start(): Worker {
    // No `execArgv`: flags that were meant for the main script can stop a worker from starting.
    const options = { workerData: { root, storeFolder, dataFolder }, execArgv: [], resourceLimits: RESOURCE_LIMITS };
    const started = new Worker(new URL(WORKER_FILE, import.meta.url), options);
    started.on('message', (reply: WorkerReply) => {
      const call = waiting.shift();
      if (waiting.length === 0) started.unref();
      if ('failure' in reply) call?.reject(FailureError.from(reply.failure));
      else call?.resolve(reply.result);
    });
    started.on('error', (error) => fail(messageOf(error)));
    started.on('exit', (code) => fail(`the worker exited with code ${code}`));
    return started;
  }

  function fail(detail: string): void {
    ended ??= new FailureError('checkpointFailed', { detail });
    for (const call of waiting.splice(0)) call.reject(ended);
  }

  async function send<Name extends Method>(method: Name, ...args: Parameters<Store[Name]>): Promise<Result<Name>> {
    if (ended) throw ended;
    worker ??= start();
    worker.postMessage({ method, args } satisfies WorkerCall);
    worker.ref();
    const call = Promise.withResolvers<unknown>();
    waiting.push(call);
    return (await call.promise) as Result<Name>;
  }

  async function dispose(): Promise<void> {
    const finished = worker && send('dispose').catch(() => undefined);
    ended ??= new FailureError('checkpointFailed', { detail: 'the project is closed' });
    await finished;
    await worker?.terminate();
  }

  if (eager) {
    worker = start();
    worker.unref();
  }

  return {
    scan: (paths) => send('scan', paths),
    take: () => send('take'),
    compare: (beforeId, afterId, reach) => send('compare', beforeId, afterId, reach),
    save: (content) => send('save', content),
    read: async (hash) => {
      const content = await send('read', hash);
      return content && Buffer.from(content.buffer, content.byteOffset, content.byteLength);
    },
    size: () => send('size'),
    weigh: (checkpoints, groups) => send('weigh', checkpoints, groups),
    keepOnly: (needed) => send('keepOnly', needed),
    dispose: () => (disposed ??= dispose()),
  };
}
