import { Menu } from '@base-ui/react/menu';
import { Check, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { classes } from './classes.ts';

const ITEM = 'flex cursor-default gap-2.5 rounded-md px-2.5 py-1.25 outline-none data-highlighted:bg-selected';

interface PopupProps extends Pick<Menu.Positioner.Props, 'side' | 'align'> {
  className?: string;
  children: ReactNode;
}

export function MenuPopup({ side, align = 'start', className, children }: PopupProps): ReactNode {
  return (
    <Menu.Portal>
      <Menu.Positioner side={side} align={align} sideOffset={6} collisionPadding={8}>
        <Menu.Popup
          className={classes(
            'popup max-h-[min(28rem,var(--available-height))] max-w-(--available-width) overflow-y-auto p-1',
            className,
          )}
        >
          {children}
        </Menu.Popup>
      </Menu.Positioner>
    </Menu.Portal>
  );
}

interface Entry {
  icon?: LucideIcon;
  label: string;
  /** Under the label. */
  caption?: string;
}

function EntryText({ icon: Icon, label, caption }: Entry): ReactNode {
  return (
    <>
      {Icon && <Icon className="mt-0.75 text-muted" />}
      <span className="mr-auto min-w-0">
        <span className={classes('block truncate', caption !== undefined && 'font-medium')}>{label}</span>
        {caption && <span className="line-clamp-2 text-sm text-muted wrap-anywhere">{caption}</span>}
      </span>
    </>
  );
}

export function MenuAction({
  aside,
  onClick,
  ...entry
}: Entry & { aside?: string; onClick: () => unknown }): ReactNode {
  return (
    <Menu.Item label={entry.label} onClick={() => void onClick()} className={ITEM}>
      <EntryText {...entry} />
      {aside && (
        <span title={aside} className="min-w-12 flex-1 truncate text-right text-sm/5 text-faint">
          {aside}
        </span>
      )}
    </Menu.Item>
  );
}

/** Belongs in a `Menu.RadioGroup`. */
export function MenuChoice({ value, ...entry }: Entry & { value: string }): ReactNode {
  return (
    <Menu.RadioItem value={value} label={entry.label} closeOnClick className={ITEM}>
      <EntryText {...entry} />
      <Menu.RadioItemIndicator keepMounted className="mt-0.75 data-unchecked:invisible">
        <Check className="text-accent-ink" />
      </Menu.RadioItemIndicator>
    </Menu.RadioItem>
  );
}

/** In a narrow message box, the model's name needs the room more. */
export const TRIGGER_CHEVRON = 'hidden size-3 @md:block';
