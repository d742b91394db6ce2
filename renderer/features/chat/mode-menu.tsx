import { Menu } from '@base-ui/react/menu';
import { Check, ChevronDown, ClipboardList, Hand, type LucideIcon, ShieldCheck, ShieldOff, Zap } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { MODES, type Mode } from '#shared/domain/approval.ts';
import { useWords } from '../../i18n/words.ts';
import { Button, QUIET_TRIGGER } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';

const ICONS: Record<Mode, LucideIcon> = {
  manual: Hand,
  auto: ShieldCheck,
  full: Zap,
  unrestricted: ShieldOff,
  plan: ClipboardList,
};

export function ModeMenu({ mode, onChange }: { mode: Mode; onChange: (mode: Mode) => void }): ReactNode {
  const { t } = useWords();
  const [warning, setWarning] = useState(false);
  const Icon = ICONS[mode];
  const name = t(`chat.mode.${mode}`);
  return (
    <>
      <Menu.Root>
        <Menu.Trigger aria-label={t('chat.modeIs', { mode: name })} className={QUIET_TRIGGER}>
          <Icon className={mode === 'unrestricted' ? 'text-warn' : undefined} />
          <span className="hidden @sm:inline">{name}</span>
          <ChevronDown className="size-3" />
        </Menu.Trigger>
        <Menu.Portal>
          <Menu.Positioner side="top" align="end" sideOffset={6} collisionPadding={8}>
            <Menu.Popup className="popup max-w-(--available-width) p-1">
              <Menu.RadioGroup
                value={mode}
                onValueChange={(next: Mode) =>
                  next === 'unrestricted' && mode !== next ? setWarning(true) : onChange(next)
                }
              >
                {MODES.map((offered) => {
                  const OfferedIcon = ICONS[offered];
                  return (
                    <Menu.RadioItem
                      key={offered}
                      value={offered}
                      closeOnClick
                      className="flex cursor-default gap-2.5 rounded-md px-2.5 py-1.5 outline-none data-highlighted:bg-selected"
                    >
                      <OfferedIcon className="mt-0.75 text-muted" />
                      <span className="flex-1">
                        <span className="block font-medium">{t(`chat.mode.${offered}`)}</span>
                        <span className="block text-sm text-muted">{t(`chat.caption.${offered}`)}</span>
                      </span>
                      <Menu.RadioItemIndicator keepMounted className="mt-0.75 data-unchecked:invisible">
                        <Check className="text-accent-ink" />
                      </Menu.RadioItemIndicator>
                    </Menu.RadioItem>
                  );
                })}
              </Menu.RadioGroup>
            </Menu.Popup>
          </Menu.Positioner>
        </Menu.Portal>
      </Menu.Root>
      {warning && (
        <Dialog
          title={t('chat.unrestricted.title')}
          description={t('chat.unrestricted.text')}
          onClose={() => setWarning(false)}
          actions={
            <>
              <Button onClick={() => setWarning(false)}>{t('common.cancel')}</Button>
              <Button
                variant="primary"
                icon={ShieldOff}
                onClick={() => {
                  setWarning(false);
                  onChange('unrestricted');
                }}
              >
                {t('chat.unrestricted.accept')}
              </Button>
            </>
          }
        />
      )}
    </>
  );
}
