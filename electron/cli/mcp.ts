import { FailureError } from '#shared/domain/failure.ts';

export function mcp(_dir: string): Promise<number> {
  throw new FailureError('notAvailable', { feature: 'mcp' });
}
