import { FailureError } from '#shared/domain/failure.ts';

export function scanSkillCommand(_dir: string, _options: { json?: boolean }): Promise<number> {
  throw new FailureError('notAvailable', { feature: 'scan-skill' });
}
