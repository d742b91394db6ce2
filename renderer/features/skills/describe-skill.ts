import type { SkillView } from '#shared/domain/skills.ts';
import type { Words } from '../../i18n/words.ts';

export function describeSkill({ source, description }: SkillView, { t }: Words): string {
  return source === 'builtIn' ? t('skills.builtIn') : description;
}
