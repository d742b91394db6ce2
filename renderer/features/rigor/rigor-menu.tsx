import { Menu } from '@base-ui/react/menu';
import { Check, ChevronDown, Coins, Microscope } from 'lucide-react';
import type { ReactNode } from 'react';
import { RIGOR_LEVELS, type RigorLevel } from '#shared/domain/rigor.ts';
import { useWords } from '../../i18n/words.ts';
import { QUIET_TRIGGER } from '../../ui/button.tsx';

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
        {value !== 'off' && <span className="hidden @sm:inline">{t(`rigor.chosen.${value}`)}</span>}
        <ChevronDown className="size-3" />
      </Menu.Trigger>
      <Menu.Portal>
        <Menu.Positioner side="top" align="end" sideOffset={6} collisionPadding={8}>
          <Menu.Popup className="popup w-90 max-w-(--available-width) p-1">
            <p className="px-2.5 pt-1 pb-0.5 text-sm font-medium text-faint">{t('rigor.name')}</p>
            <Menu.RadioGroup value={value} onValueChange={(next: RigorLevel) => onChange(next)}>
              {RIGOR_LEVELS.map((offered) => (
                <Menu.RadioItem
                  key={offered}
                  value={offered}
                  closeOnClick
                  className="flex cursor-default gap-2.5 rounded-md px-2.5 py-1.5 outline-none data-highlighted:bg-selected"
                >
                  <span className="flex-1">
                    <span className="block font-medium">{t(`rigor.level.${offered}`)}</span>
                    <span className="block text-sm text-muted">{t(`rigor.caption.${offered}`)}</span>
                  </span>
                  <Menu.RadioItemIndicator keepMounted className="mt-0.75 data-unchecked:invisible">
                    <Check className="text-accent-ink" />
                  </Menu.RadioItemIndicator>
                </Menu.RadioItem>
              ))}
            </Menu.RadioGroup>
            <p className="-mx-1 mt-1 flex gap-2 border-t px-3.5 pt-2 pb-1 text-sm text-muted">
              <Coins className="mt-0.5 text-warn" />
              {t('rigor.cost')}
            </p>
          </Menu.Popup>
        </Menu.Positioner>
      </Menu.Portal>
    </Menu.Root>
  );
}
