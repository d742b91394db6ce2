import type { LucideIcon } from 'lucide-react';
import { type ReactNode, useLayoutEffect, useRef } from 'react';
import { focusMessageBox } from '../chat/message-box.tsx';
import { useOfferedFocus } from './use-offered-focus.ts';

interface Props {
  icon: LucideIcon;
  title: string;
  text: string;
  /** At the right of the title. */
  aside?: ReactNode;
  actions: ReactNode;
  children: ReactNode;
}

export function CardFrame({ icon: Icon, title, text, aside, actions, children }: Props): ReactNode {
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
      aria-label={title}
      onKeyDownCapture={onKeyDown}
      className="flex max-h-[min(56vh,100vh-280px)] min-h-36 flex-col overflow-hidden rounded-xl border border-accent-ink/50 bg-raised shadow-card"
    >
      <div className="flex items-start gap-2 px-3 py-2.5">
        <Icon className="mt-0.5 size-4 text-accent-ink" />
        <div role="alert" className="min-w-0 flex-1">
          <h2 className="font-semibold">{title}</h2>
          <p className="text-sm text-muted">{text}</p>
        </div>
        {aside}
      </div>
      {children}
      <div className="flex flex-wrap items-center gap-2 px-3 py-2.5">{actions}</div>
    </section>
  );
}
