import type { failures } from '../i18n/en/failures.ts';
import { translator } from '../i18n/translator.ts';
import type { Language } from './settings.ts';

export type FailureCode = keyof typeof failures;

/** Something that went wrong, as plain data, so that each front can word it in the user's language. */
export interface Failure {
  code: FailureCode;
  params?: Record<string, string | number>;
}

export function describeFailure({ code, params }: Failure, language: Language = 'en'): string {
  return translator(language)(`failures:${code}`, { replace: params ?? {} });
}

/** The model, the agent or their settings are at fault, so another model or key may help. */
export function isModelFailure(failure: Failure | undefined): boolean {
  return /^(model|agent)/.test(failure?.code ?? '');
}

/** An expected failure. Any other throw is a bug. */
export class FailureError extends Error {
  readonly failure: Failure;

  constructor(code: FailureCode, params?: Failure['params']) {
    super(describeFailure({ code, params }));
    this.failure = params ? { code, params } : { code };
  }

  static from({ code, params }: Failure): FailureError {
    return new FailureError(code, params);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function toFailure(error: unknown): Failure {
  return error instanceof FailureError ? error.failure : { code: 'unexpected', params: { detail: messageOf(error) } };
}
