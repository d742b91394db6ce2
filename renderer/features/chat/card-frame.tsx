import type { LucideIcon } from 'lucide-react';
import { type ReactNode, useLayoutEffect, useRef } from 'react';
import { classes } from '../../ui/classes.ts';
import { focusMessageBox } from './message-box.tsx';
import { useOfferedFocus } from './use-offered-focus.ts';

/** Takes the keyboard to the first control of the card nearest to the message box. */
export function focusCard(): void {
  const card = Array.from(document.querySelectorAll('[data-card]')).at(-1);
  (card?.querySelector<HTMLElement>('[data-first], [data-actions] button') ?? card?.querySelector('button'))?.focus();
}

interface Props {
  icon: LucideIcon;
  title: string;
  text: string;
  /** At the right of the title. */
  aside?: ReactNode;
  /** It stays short and does not give way, since another card may stand beside it. */
  compact?: boolean;
  actions?: ReactNode;
  children?: ReactNode;
}

/** Whatever waits for the user above the message box. Only a card with a `data-first` control offers it the focus. */
export function CardFrame({ icon: Icon, title, text, aside, compact, actions, children }: Props): ReactNode {
  const frame = useRef<HTMLElement>(null);
  const onKeyDown = useOfferedFocus(frame);
  useLayoutEffect(() => {
    const element = frame.current;
    return () => {
      if (element?.contains(document.activeElement)) focusMessageBox();
    };
  }, []);
  return (
    <section
      ref={frame}
      data-card
      aria-label={title}
      onKeyDownCapture={onKeyDown}
      className={classes(
        'flex flex-col overflow-hidden rounded-xl border border-accent-ink/50 bg-raised shadow-card',
        compact ? 'max-h-56 shrink-0' : 'max-h-[min(56vh,100vh-280px)] min-h-36',
      )}
    >
      <div className="flex items-start gap-2 px-3 py-2.5">
        <Icon className="mt-0.5 size-4 text-accent-ink" />
        <div role="alert" className="min-w-0 flex-1">
          <h2 className="font-semibold">{title}</h2>
          <p className="text-sm text-muted wrap-anywhere">{text}</p>
        </div>
        {aside}
      </div>
      {children && (
        <div tabIndex={0} className="min-h-0 overflow-y-auto border-y bg-inset">
          {children}
        </div>
      )}
      {actions && (
        <div data-actions className="flex flex-wrap items-center gap-2 px-3 py-2.5">
          {actions}
        </div>
      )}
    </section>
  );
}
