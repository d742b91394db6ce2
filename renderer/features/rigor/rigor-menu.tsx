import { Menu } from '@base-ui/react/menu';
import { ChevronDown, Coins, Microscope } from 'lucide-react';
import type { ReactNode } from 'react';
import { RIGOR_LEVELS, type RigorLevel } from '#shared/domain/rigor.ts';
import { useWords } from '../../i18n/words.ts';
import { QUIET_TRIGGER } from '../../ui/button.tsx';
import { MenuChoice, MenuPopup, TRIGGER_CHEVRON } from '../../ui/menu.tsx';

export function RigorMenu({
  value,
  onChange,
}: {
  value: RigorLevel;
  onChange: (level: RigorLevel) => void;
}): ReactNode {
  const { t } = useWords();
  const label = t('rigor.levelIs', { level: t(`rigor.level.${value}`) });
  return (
    <Menu.Root>
      <Menu.Trigger aria-label={label} title={label} className={QUIET_TRIGGER}>
        <Microscope className={value === 'off' ? undefined : 'text-accent-ink'} />
        <span className={value === 'off' ? 'hidden @2xl:inline' : 'hidden @sm:inline'}>
          {t(value === 'off' ? 'rigor.name' : `rigor.chosen.${value}`)}
        </span>
        <ChevronDown className={TRIGGER_CHEVRON} />
      </Menu.Trigger>
      <MenuPopup side="top" align="end" className="w-96">
        <p className="px-2.5 pt-1 pb-0.5 text-sm font-medium text-faint">{t('rigor.name')}</p>
        <Menu.RadioGroup value={value} onValueChange={(next: RigorLevel) => onChange(next)}>
          {RIGOR_LEVELS.map((offered) => (
            <MenuChoice
              key={offered}
              value={offered}
              label={t(`rigor.level.${offered}`)}
              caption={t(`rigor.caption.${offered}`)}
            />
          ))}
        </Menu.RadioGroup>
        <p className="-mx-1 mt-1 flex gap-2 border-t px-3.5 pt-2 pb-1 text-sm text-muted">
          <Coins className="mt-0.5 text-warn" />
          {t('rigor.cost')}
        </p>
      </MenuPopup>
    </Menu.Root>
  );
}
