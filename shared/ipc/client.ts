import { FailureError } from '../domain/failure.ts';
import type { Method, Params, Result } from './requests.ts';
import type { Transport } from './transport.ts';

/** Rejects with a `FailureError`. */
export type Call = <M extends Method>(method: M, params: Params<M>) => Promise<Result<M>>;

export function createCall(transport: Transport): Call {
  return async <M extends Method>(method: M, params: Params<M>) => {
    const reply = await transport.send(method, params);
    if (!reply.ok) throw FailureError.from(reply.failure);
    return reply.value as Result<M>;
  };
}
