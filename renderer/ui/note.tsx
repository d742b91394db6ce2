import type { ReactNode } from 'react';
import { type Look, StateIcon } from './state-icon.tsx';

/** A quiet line of text behind an icon. */
export function Note({ look, children }: { look: Look; children: ReactNode }): ReactNode {
  return (
    <div className="flex gap-2 py-0.5 text-muted">
      <StateIcon look={look} className="mt-0.75" />
      <div className="min-w-0 flex-1 wrap-anywhere">{children}</div>
    </div>
  );
}
