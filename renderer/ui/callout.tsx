import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { classes } from './classes.ts';
import { TONE_SURFACE, TONE_TEXT, type Tone } from './tone.ts';

interface Props {
  tone: Tone;
  icon: LucideIcon;
  text: ReactNode;
  role?: 'alert' | 'status' | 'group';
  /** What the user can do about it. */
  children?: ReactNode;
}

export function Callout({ tone, icon: Icon, title, text, role, children }: Props & { title?: string }): ReactNode {
  return (
    <div
      role={role}
      aria-label={title}
      className={classes('flex gap-2 rounded-lg border px-2.5 py-2 text-sm', TONE_SURFACE[tone])}
    >
      <Icon className={classes('mt-0.5', TONE_TEXT[tone])} />
      <div className="min-w-0 flex-1">
        {title && <p className="font-semibold">{title}</p>}
        <p className="whitespace-pre-line wrap-anywhere">{text}</p>
        {children && <div className="mt-2 mb-0.5 flex flex-wrap gap-1.5">{children}</div>}
      </div>
    </div>
  );
}

export function Banner({ tone, icon: Icon, text, role, children }: Props): ReactNode {
  return (
    <div
      role={role}
      className={classes(
        'flex min-h-9 shrink-0 flex-wrap items-center justify-end gap-x-2 gap-y-1 border-b px-3 py-1.5 text-sm',
        TONE_SURFACE[tone],
      )}
    >
      <Icon className={TONE_TEXT[tone]} />
      <p className="min-w-0 flex-1 basis-56 wrap-anywhere">{text}</p>
      {children}
    </div>
  );
}

export function Badge({
  tone,
  icon: Icon,
  children,
}: {
  tone: Tone;
  icon?: LucideIcon;
  children: ReactNode;
}): ReactNode {
  return (
    <span
      className={classes(
        'inline-flex h-5 shrink-0 items-center gap-1 rounded-full border px-2 text-xs font-medium whitespace-nowrap',
        TONE_SURFACE[tone],
        TONE_TEXT[tone],
      )}
    >
      {Icon && <Icon className="-ml-0.5 size-3" />}
      {children}
    </span>
  );
}
