import { Toast } from '@base-ui/react/toast';
import { CircleAlert, CircleCheck, Info, X } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import type { Failure } from '#shared/domain/failure.ts';
import { currentWords, useWords } from '../i18n/words.ts';
import { Button } from './button.tsx';
import { classes } from './classes.ts';
import { TONE_TEXT, type Tone } from './tone.ts';

interface Message {
  /** For `closeToast`. A message replaces the one with its id. */
  id?: string;
  tone: Tone;
  title?: string;
  text: string;
  /** Stays until it is closed. */
  lasting?: boolean;
  action?: { label: string; run: () => void };
}

const SHOWN_MS = 9000;
const manager = Toast.createToastManager<Message>();

/** The manager forgets what it is told while no list is drawn, as at the start. */
let early: Message[] | null = [];

export function showToast(message: Message): void {
  const id = message.id ?? `${message.title}${message.text}`;
  if (early) early.push(message);
  // The same news again renews its toast.
  else manager.add({ id, data: message, timeout: message.lasting ? 0 : SHOWN_MS });
}

export function closeToast(id: string): void {
  manager.close(id);
}

export function showFailure(failure: Failure, options: Pick<Message, 'lasting'> = {}): void {
  showToast({ tone: 'bad', text: currentWords().failure(failure), ...options });
}

function ToastList(): ReactNode {
  const { t } = useWords();
  return Toast.useToastManager<Message>().toasts.map((toast) => {
    if (!toast.data) return null;
    const { tone, title, text, action } = toast.data;
    const Icon = tone === 'good' ? CircleCheck : tone === 'plain' ? Info : CircleAlert;
    return (
      <Toast.Root
        key={toast.id}
        toast={toast}
        swipeDirection={[]}
        className="popup flex gap-2.5 p-3 transition duration-150 data-ending-style:opacity-0 data-limited:hidden data-starting-style:translate-y-2 data-starting-style:opacity-0"
      >
        <Icon className={classes('mt-0.5 size-4', TONE_TEXT[tone])} />
        <div className="flex min-w-0 flex-1 flex-col items-start gap-2 max-sm:flex-row">
          <div className="min-w-0 flex-1 wrap-anywhere">
            <Toast.Title className={title ? 'font-semibold' : 'line-clamp-8'}>{title ?? text}</Toast.Title>
            {title && <Toast.Description className="text-muted">{text}</Toast.Description>}
          </div>
          {action && (
            <Button
              size="sm"
              className="max-sm:-my-0.5"
              onClick={() => {
                action.run();
                manager.close(toast.id);
              }}
            >
              {action.label}
            </Button>
          )}
        </div>
        <Toast.Close
          aria-label={t('common.dismiss')}
          aria-hidden={false}
          className="-my-0.5 -mr-1 grid size-6 shrink-0 place-items-center rounded-md text-muted hover:bg-hover"
        >
          <X />
        </Toast.Close>
      </Toast.Root>
    );
  });
}

/** In the lower right corner. `overChat` that is the message box, so they go to the top of the feed, under its bars. */
export function Toasts({ overChat }: { overChat: boolean }): ReactNode {
  const { t } = useWords();
  useEffect(() => {
    const waiting = early ?? [];
    early = null;
    for (const message of waiting) showToast(message);
  }, []);
  return (
    <Toast.Provider toastManager={manager}>
      <Toast.Portal>
        <Toast.Viewport
          aria-label={t('common.notifications')}
          style={overChat ? { top: 'calc(anchor(--feed top, 72px) + 8px)' } : undefined}
          className={classes(
            'fixed right-2 z-40 flex w-72 gap-2 outline-none max-sm:left-2 max-sm:w-auto',
            overChat ? 'top-20 flex-col' : 'bottom-9 flex-col-reverse',
          )}
        >
          <ToastList />
        </Toast.Viewport>
      </Toast.Portal>
    </Toast.Provider>
  );
}
