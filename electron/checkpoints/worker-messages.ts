import type { Failure } from '#shared/domain/failure.ts';
import type { Checkpoints, StoreUpkeep } from './checkpoints.ts';

export type Store = Checkpoints & StoreUpkeep;
export type Method = keyof Store;

export interface WorkerCall {
  method: Method;
  args: unknown[];
}

/** Each call gets one reply, in the order of the calls. */
export type WorkerReply = { result: unknown } | { failure: Failure };
