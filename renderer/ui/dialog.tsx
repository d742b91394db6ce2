import { Dialog as Base } from '@base-ui/react/dialog';
import { X } from 'lucide-react';
import { type ReactNode, type RefObject, useRef } from 'react';
import { useWords } from '../i18n/words.ts';
import { classes } from './classes.ts';
import { ErrorBoundary } from './error-boundary.tsx';

const BACKDROP = 'fixed inset-0 bg-scrim';

interface Props {
  title: string;
  description?: ReactNode;
  onClose: () => void;
  wide?: boolean;
  /** By default the dialog itself takes the focus, so that a key meant for something else answers nothing. */
  initialFocus?: RefObject<HTMLElement | null>;
  actions?: ReactNode;
  children?: ReactNode;
}

/** Open for as long as it is drawn. */
export function Dialog({ title, description, onClose, wide, initialFocus, actions, children }: Props): ReactNode {
  const { t } = useWords();
  const popup = useRef<HTMLDivElement>(null);
  return (
    <Base.Root open onOpenChange={onClose}>
      <Base.Portal>
        <Base.Backdrop forceRender className={BACKDROP} />
        <Base.Viewport className="fixed inset-0 flex items-center justify-center p-3">
          <Base.Popup
            ref={popup}
            initialFocus={initialFocus ?? popup}
            className={classes(
              'popup flex max-h-full w-full flex-col overflow-hidden rounded-xl',
              wide ? 'h-full max-w-200 sm:h-150' : 'max-w-130',
            )}
          >
            <div className={classes('flex items-start gap-3 px-5', wide ? 'border-b py-3' : 'pt-4 pb-4')}>
              <div className="min-w-0 flex-1">
                <Base.Title className="text-lg font-semibold wrap-anywhere">{title}</Base.Title>
                {description && <Base.Description className="mt-1.5 text-muted">{description}</Base.Description>}
              </div>
              <Base.Close
                aria-label={t('common.close')}
                className="-mr-1.5 grid size-6 place-items-center rounded-md text-muted hover:bg-hover hover:text-ink"
              >
                <X className="size-4" />
              </Base.Close>
            </div>
            <ErrorBoundary>{children}</ErrorBoundary>
            {actions && <div className="flex flex-wrap justify-end gap-2 border-t px-5 py-3">{actions}</div>}
          </Base.Popup>
        </Base.Viewport>
      </Base.Portal>
    </Base.Root>
  );
}

interface DrawerProps {
  side: 'left' | 'right';
  label: string;
  open: boolean;
  onClose: () => void;
  children: ReactNode;
}

/** A side panel, for a window too narrow to hold it beside the centre. */
export function Drawer({ side, label, open, onClose, children }: DrawerProps): ReactNode {
  const { t } = useWords();
  const popup = useRef<HTMLDivElement>(null);
  return (
    <Base.Root open={open} onOpenChange={onClose}>
      <Base.Portal>
        <Base.Backdrop
          className={classes(BACKDROP, 'transition-opacity data-ending-style:opacity-0 data-starting-style:opacity-0')}
        />
        <Base.Popup
          ref={popup}
          initialFocus={popup}
          aria-label={label}
          className={classes(
            'fixed inset-y-0 w-82 max-w-[88vw] bg-panel shadow-popup transition-transform outline-none',
            side === 'left'
              ? 'left-0 border-r data-ending-style:-translate-x-full data-starting-style:-translate-x-full'
              : 'right-0 border-l data-ending-style:translate-x-full data-starting-style:translate-x-full',
          )}
        >
          {children}
          <Base.Close className="sr-only">{t('common.close')}</Base.Close>
        </Base.Popup>
      </Base.Portal>
    </Base.Root>
  );
}
