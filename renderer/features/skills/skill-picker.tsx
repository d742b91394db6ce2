import { Menu } from '@base-ui/react/menu';
import { BookOpen, ChevronDown, Settings2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useQuery } from '../../connection/request.ts';
import { useWords } from '../../i18n/words.ts';
import { openSettings } from '../../layout/overlays.ts';
import { QUIET_TRIGGER } from '../../ui/button.tsx';
import { classes } from '../../ui/classes.ts';
import { MenuAction, MenuChoice, MenuPopup, TRIGGER_CHEVRON } from '../../ui/menu.tsx';
import { useProjectId } from '../projects/project-context.tsx';
import { describeSkill } from './describe-skill.ts';

/** Drawn only while the menu is open, so that each opening looks at the disk. */
function Choices(): ReactNode {
  const words = useWords();
  const { value, failure } = useQuery('skill.list', { projectId: useProjectId() });
  if (!value) {
    return (
      <p className="px-2.5 py-1.5 text-sm text-faint">{failure ? words.failure(failure) : words.t('common.loading')}</p>
    );
  }
  return value.skills.map((skill) => (
    <MenuChoice key={skill.name} value={skill.name} label={skill.name} caption={describeSkill(skill, words)} />
  ));
}

export function SkillPicker({
  value,
  onChange,
}: {
  value?: string;
  onChange: (skill: string | null) => void;
}): ReactNode {
  const { t } = useWords();
  const label = value === undefined ? t('skills.picker.label') : t('skills.picker.is', { name: value });
  return (
    <Menu.Root>
      <Menu.Trigger
        aria-label={label}
        title={label}
        className={classes(QUIET_TRIGGER, value === undefined ? 'shrink-0' : 'min-w-0')}
      >
        <BookOpen className={value === undefined ? undefined : 'text-accent-ink'} />
        <span className={classes('hidden max-w-32 truncate', value === undefined ? '@xl:inline' : '@md:inline')}>
          {value ?? t('skills.picker.label')}
        </span>
        <ChevronDown className={TRIGGER_CHEVRON} />
      </Menu.Trigger>
      <MenuPopup side="top" className="w-80">
        <Menu.RadioGroup value={value ?? ''} onValueChange={(next: string) => onChange(next || null)}>
          <MenuChoice value="" label={t('skills.picker.none')} caption={t('skills.picker.noneCaption')} />
          <Choices />
        </Menu.RadioGroup>
        <Menu.Separator className="-mx-1 my-1 border-t" />
        <MenuAction icon={Settings2} label={t('skills.picker.manage')} onClick={() => openSettings('skills')} />
      </MenuPopup>
    </Menu.Root>
  );
}
