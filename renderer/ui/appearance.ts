import { create } from 'zustand';
import type { Language } from '#shared/domain/settings.ts';

/** The theme and the language in force, with "system" resolved. */
export const useAppearance = create<{ theme: 'light' | 'dark'; language: Language }>(() => ({
  theme: 'light',
  language: 'en',
}));

/** A theme token's present value, for Monaco and xterm, which cannot read CSS variables. */
export function themeToken(name: string): string {
  const value = getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
  // The build shortens `#ffffff` to `#fff`, which Monaco refuses.
  return /^#[\da-f]{3,4}$/i.test(value) ? value.replace(/[\da-f]/gi, '$&$&') : value;
}

/** Both measure their letters once, so the font must be there first. Failing that, they use the fallback. */
export async function loadCodeFont(): Promise<void> {
  await document.fonts.load(`12px ${themeToken('font-mono')}`, 'Wя').catch(() => []);
}
