import type { ReactNode } from 'react';
import { CLOCK } from '../../i18n/duration.ts';
import { useWords } from '../../i18n/words.ts';

/** The time for today, the day for this year, and the year for what is older. */
export function CommitTime({ at, className }: { at: number; className?: string }): ReactNode {
  const { language } = useWords();
  return (
    <time title={new Date(at).toLocaleString(language, { dateStyle: 'medium', ...CLOCK })} className={className}>
      {shortTime(new Date(at), language)}
    </time>
  );
}

function shortTime(date: Date, language: string): string {
  const now = new Date();
  if (date.toDateString() === now.toDateString()) return date.toLocaleTimeString(language, CLOCK);
  const year = date.getFullYear() === now.getFullYear() ? undefined : 'numeric';
  return date.toLocaleDateString(language, { day: 'numeric', month: 'short', year });
}
