import { FailureError } from '#shared/domain/failure.ts';

export function doctor(_options: { model?: string; json?: boolean }): Promise<number> {
  throw new FailureError('notAvailable', { feature: 'doctor' });
}
