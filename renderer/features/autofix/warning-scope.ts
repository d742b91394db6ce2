import type { AutofixChoices } from '#shared/domain/autofix.ts';

/** Which warnings autofix takes, as one choice. */
export const WARNING_SCOPES = {
  new: { warnings: false, newWarnings: true },
  all: { warnings: true, newWarnings: true },
  none: { warnings: false, newWarnings: false },
} as const;

export type WarningScope = keyof typeof WARNING_SCOPES;

export const SCOPE_NAMES = Object.keys(WARNING_SCOPES) as WarningScope[];

export function scopeOf({ warnings, newWarnings }: AutofixChoices): WarningScope {
  return warnings ? 'all' : newWarnings ? 'new' : 'none';
}
