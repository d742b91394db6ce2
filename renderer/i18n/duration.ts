import type { Language } from '#shared/domain/settings.ts';

const SECONDS: Record<Language, string> = { en: 's', ru: 'с' };

/** `1.2 s`, `42 s`, `2:05`, `1:02:05`. */
export function formatDuration(milliseconds: number, language: Language, tenths = true): string {
  const exact = Math.max(0, milliseconds) / 1000;
  const seconds = Math.round(exact);
  if (seconds < 60) {
    const digits = tenths && exact < 9.95 ? 1 : 0;
    return `${exact.toLocaleString(language, { minimumFractionDigits: digits, maximumFractionDigits: digits })} ${SECONDS[language]}`;
  }
  const pad = (part: number) => String(part % 60).padStart(2, '0');
  const minutes = Math.floor(seconds / 60);
  return minutes < 60 ? `${minutes}:${pad(seconds)}` : `${Math.floor(minutes / 60)}:${pad(minutes)}:${pad(seconds)}`;
}

/** How every time of day is shown. */
export const CLOCK: Intl.DateTimeFormatOptions = { timeStyle: 'short', hourCycle: 'h23' };
