import type { Rule } from '#shared/domain/approval.ts';
import type { Words } from '../../i18n/words.ts';

export function describeRule(rule: Rule, { t }: Words): { pattern: string; meaning: string } {
  const meaning = t(`settings.rules.${rule.kind}`);
  if (rule.kind === 'command') return { pattern: `${rule.prefix} …`, meaning };
  return { pattern: rule.kind === 'tool' ? rule.name : rule.host, meaning };
}
