import { parentPort, workerData } from 'node:worker_threads';
import { FailureError, messageOf } from '#shared/domain/failure.ts';
import { type CheckpointOptions, CheckpointStore } from './checkpoint-store.ts';
import type { WorkerCall, WorkerReply } from './worker-messages.ts';

const store = new CheckpointStore(workerData as CheckpointOptions);

async function answer({ method, args }: WorkerCall): Promise<WorkerReply> {
  try {
    return { result: await (store[method] as (...args: unknown[]) => Promise<unknown>).apply(store, args) };
  } catch (error) {
    if (error instanceof FailureError) return { failure: error.failure };
    return { failure: { code: 'checkpointFailed', params: { detail: messageOf(error) } } };
  }
}

let queue = Promise.resolve();
parentPort?.on('message', (call: WorkerCall) => {
  queue = queue.then(async () => parentPort?.postMessage(await answer(call)));
});
