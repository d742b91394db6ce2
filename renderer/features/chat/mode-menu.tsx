import { Menu } from '@base-ui/react/menu';
import { ChevronDown, ClipboardList, Hand, type LucideIcon, ShieldCheck, ShieldOff, Zap } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { MODES, type Mode } from '#shared/domain/approval.ts';
import { useWords } from '../../i18n/words.ts';
import { QUIET_TRIGGER } from '../../ui/button.tsx';
import { ConfirmDialog } from '../../ui/confirm-dialog.tsx';
import { MenuChoice, MenuPopup, TRIGGER_CHEVRON } from '../../ui/menu.tsx';

export const MODE_ICONS: Record<Mode, LucideIcon> = {
  manual: Hand,
  auto: ShieldCheck,
  full: Zap,
  unrestricted: ShieldOff,
  plan: ClipboardList,
};

export function ModeMenu({ mode, onChange }: { mode: Mode; onChange: (mode: Mode) => void }): ReactNode {
  const { t } = useWords();
  const [warning, setWarning] = useState(false);
  const Icon = MODE_ICONS[mode];
  const name = t(`chat.mode.${mode}`);
  return (
    <>
      <Menu.Root>
        <Menu.Trigger aria-label={t('chat.modeIs', { mode: name })} className={QUIET_TRIGGER}>
          <Icon className={mode === 'unrestricted' ? 'text-warn' : undefined} />
          <span className="hidden @sm:inline">{name}</span>
          <ChevronDown className={TRIGGER_CHEVRON} />
        </Menu.Trigger>
        <MenuPopup side="top" align="end">
          <Menu.RadioGroup
            value={mode}
            onValueChange={(next: Mode) =>
              next === 'unrestricted' && mode !== next ? setWarning(true) : onChange(next)
            }
          >
            {MODES.map((offered) => (
              <MenuChoice
                key={offered}
                value={offered}
                icon={MODE_ICONS[offered]}
                label={t(`chat.mode.${offered}`)}
                caption={t(`chat.caption.${offered}`)}
              />
            ))}
          </Menu.RadioGroup>
        </MenuPopup>
      </Menu.Root>
      {warning && (
        <ConfirmDialog
          title={t('chat.unrestricted.title')}
          text={t('chat.unrestricted.text')}
          action={t('chat.unrestricted.accept')}
          onConfirm={() => onChange('unrestricted')}
          onClose={() => setWarning(false)}
        />
      )}
    </>
  );
}
