import type { Failure } from '#shared/domain/failure.ts';
import type { Checkpoints } from './checkpoints.ts';

export type Method = keyof Checkpoints;

export interface WorkerCall {
  method: Method;
  args: unknown[];
}

/** Each call gets one reply, in the order of the calls. */
export type WorkerReply = { result: unknown } | { failure: Failure };
