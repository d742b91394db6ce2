import { Menu } from '@base-ui/react/menu';
import { BookOpen, Check, ChevronDown, Settings2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useQuery } from '../../connection/request.ts';
import { useWords } from '../../i18n/words.ts';
import { openSettings } from '../../layout/overlays.ts';
import { QUIET_TRIGGER } from '../../ui/button.tsx';
import { classes } from '../../ui/classes.ts';
import { useProjectId } from '../projects/project-context.tsx';
import { describeSkill } from './describe-skill.ts';

const ITEM = 'flex cursor-default gap-2.5 rounded-md px-2.5 py-1.5 outline-none data-highlighted:bg-selected';

function Choice({ value, name, caption }: { value: string; name: string; caption: string }): ReactNode {
  return (
    <Menu.RadioItem value={value} label={name} closeOnClick className={ITEM}>
      <span className="min-w-0 flex-1">
        <span className="block truncate font-medium">{name}</span>
        <span className="line-clamp-2 text-sm text-muted wrap-anywhere">{caption}</span>
      </span>
      <Menu.RadioItemIndicator keepMounted className="mt-0.75 data-unchecked:invisible">
        <Check className="text-accent-ink" />
      </Menu.RadioItemIndicator>
    </Menu.RadioItem>
  );
}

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
    <Choice key={skill.name} value={skill.name} name={skill.name} caption={describeSkill(skill, words)} />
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
      <Menu.Trigger aria-label={label} title={label} className={classes(QUIET_TRIGGER, 'min-w-0')}>
        <BookOpen className={value === undefined ? undefined : 'text-accent-ink'} />
        <span className={classes('hidden max-w-32 truncate', value === undefined ? '@xl:inline' : '@md:inline')}>
          {value ?? t('skills.picker.label')}
        </span>
        <ChevronDown className="hidden size-3 @md:block" />
      </Menu.Trigger>
      <Menu.Portal>
        <Menu.Positioner side="top" align="start" sideOffset={6} collisionPadding={8}>
          <Menu.Popup className="popup max-h-[min(28rem,var(--available-height))] w-80 max-w-(--available-width) overflow-y-auto p-1">
            <Menu.RadioGroup value={value ?? ''} onValueChange={(next: string) => onChange(next || null)}>
              <Choice value="" name={t('skills.picker.none')} caption={t('skills.picker.noneCaption')} />
              <Choices />
            </Menu.RadioGroup>
            <Menu.Separator className="-mx-1 my-1 border-t" />
            <Menu.Item className={classes(ITEM, 'items-center text-muted')} onClick={() => openSettings('skills')}>
              <Settings2 />
              {t('skills.picker.manage')}
            </Menu.Item>
          </Menu.Popup>
        </Menu.Positioner>
      </Menu.Portal>
    </Menu.Root>
  );
}
