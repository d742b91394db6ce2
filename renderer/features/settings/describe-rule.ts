import type { Rule } from '#shared/domain/approval.ts';
import type { Words } from '../../i18n/words.ts';

export function describeRule(rule: Rule, { t }: Words): { pattern: string; meaning: string } {
  return { pattern: rule.kind === 'tool' ? rule.name : `${rule.prefix} …`, meaning: t(`settings.rules.${rule.kind}`) };
}
