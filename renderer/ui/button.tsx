import { Tooltip } from '@base-ui/react/tooltip';
import type { LucideIcon } from 'lucide-react';
import { type ComponentProps, type ReactNode, useState } from 'react';
import { classes } from './classes.ts';

const VARIANTS = {
  primary: 'bg-accent text-on-accent shadow-card enabled:hover:bg-accent-hover outline-offset-1',
  danger: 'bg-bad text-canvas shadow-card enabled:hover:brightness-95 outline-offset-1',
  secondary: 'border border-line-strong bg-raised text-ink shadow-card enabled:hover:bg-inset',
  ghost: 'text-muted enabled:hover:bg-hover enabled:hover:text-ink data-popup-open:bg-hover',
};

const SIZES = { sm: 'h-6 gap-1 px-2 text-sm', md: 'h-7.5 gap-1.5 px-3' };
const BASE =
  'inline-flex items-center justify-center rounded-md font-medium whitespace-nowrap select-none disabled:opacity-45';

interface Props extends Omit<ComponentProps<'button'>, 'onClick'> {
  variant?: keyof typeof VARIANTS;
  size?: keyof typeof SIZES;
  icon?: LucideIcon;
  /** While a promise that this returns is pending, further clicks are ignored. */
  onClick?: () => unknown;
}

function useSingleClick(
  onClick: Props['onClick'],
  takesDoubleClicks: boolean,
): Pick<ComponentProps<'button'>, 'onClick' | 'aria-busy'> {
  const [busy, setBusy] = useState(false);
  return {
    'aria-busy': busy || undefined,
    onClick({ detail }) {
      // The second half of a double click may land on what the first brought up, such as the next approval card.
      if (detail > 1 && !takesDoubleClicks) return;
      const work = busy ? undefined : onClick?.();
      if (!(work instanceof Promise)) return;
      setBusy(true);
      void work.finally(() => setBusy(false));
    },
  };
}

/** For the triggers of menus, which bring their own element. */
export const QUIET_TRIGGER: string = classes(BASE, VARIANTS.ghost, SIZES.sm);

export function Button({
  variant = 'secondary',
  size = 'md',
  icon: Icon,
  onClick,
  className,
  children,
  ...rest
}: Props): ReactNode {
  return (
    <button
      type="button"
      {...rest}
      {...useSingleClick(onClick, false)}
      className={classes(BASE, 'shrink-0', VARIANTS[variant], SIZES[size], className)}
    >
      {Icon && <Icon />}
      {children}
    </button>
  );
}

interface IconProps extends Omit<Props, 'children'> {
  icon: LucideIcon;
  label: string;
  shortcut?: string;
}

export function IconButton({
  variant = 'ghost',
  size = 'sm',
  icon: Icon,
  label,
  shortcut,
  onClick,
  className,
  ...rest
}: IconProps): ReactNode {
  const look = classes(
    BASE,
    'shrink-0 aria-pressed:bg-selected aria-pressed:text-ink',
    VARIANTS[variant],
    size === 'sm' ? 'size-6' : 'size-7',
    className,
  );
  return (
    <Tooltip.Root disableHoverablePopup>
      <Tooltip.Trigger
        render={
          <button type="button" {...rest} {...useSingleClick(onClick, true)} aria-label={label} className={look} />
        }
      >
        <Icon className={size === 'md' ? 'size-4' : undefined} />
      </Tooltip.Trigger>
      <Tooltip.Portal>
        <Tooltip.Positioner side="bottom" sideOffset={6} className="pointer-events-none z-50">
          <Tooltip.Popup className="popup flex gap-2 rounded-md px-2 py-1 text-sm">
            {label}
            {shortcut && <span className="text-faint">{shortcut}</span>}
          </Tooltip.Popup>
        </Tooltip.Positioner>
      </Tooltip.Portal>
    </Tooltip.Root>
  );
}
