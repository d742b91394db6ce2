import type { TurnEnding } from '#shared/domain/chat.ts';
import type { Failure, FailureCode } from '#shared/domain/failure.ts';

export function failed(code: FailureCode, params: Failure['params']): TurnEnding {
  return { kind: 'failed', failure: { code, params } };
}

/** Adds the end of the agent's stderr, which is whole only once the process is gone. */
export function withLastWords(failure: Failure, lastWords: string): Failure {
  if (!failure.code.startsWith('agent')) return failure;
  return { code: failure.code, params: { ...failure.params, output: lastWords === '' ? '' : `\n${lastWords}` } };
}
