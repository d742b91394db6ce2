import type { FailureCode } from '#shared/domain/failure.ts';
import type { RequestError } from './request-error.ts';

/** Seconds before each further try. A failure that is not listed would only come again. */
const PAUSES: Partial<Record<FailureCode, number[]>> = {
  modelRateLimit: [2, 4, 8, 16, 32],
  modelServerError: [1, 2, 4, 8],
  modelBrokeOff: [0.5, 1, 2, 4],
  // Most often a wrong address or a server that is not running, which the user should hear of at once.
  modelUnreachable: [0.5, 1],
  modelStalled: [1],
};

const LONGEST_PAUSE_MS = 5 * 60_000;

/** Milliseconds until the next try of a request that has been retried `retries` times, or undefined to give up. */
export function retryPause({ failure, retryAfterMs }: RequestError, retries: number): number | undefined {
  const seconds = PAUSES[failure.code]?.[retries];
  if (seconds === undefined) return undefined;
  const pause = retryAfterMs ?? seconds * 1000;
  return pause <= LONGEST_PAUSE_MS ? pause : undefined;
}
