import { createInstance } from 'i18next';
import type { Language } from '../domain/settings.ts';
import { autofix as autofixEn } from './en/autofix.ts';
import { desktop as desktopEn } from './en/desktop.ts';
import { failures as failuresEn } from './en/failures.ts';
import { scan as scanEn } from './en/scan.ts';
import { autofix as autofixRu } from './ru/autofix.ts';
import { desktop as desktopRu } from './ru/desktop.ts';
import { failures as failuresRu } from './ru/failures.ts';
import { scan as scanRu } from './ru/scan.ts';

export type Translate = (key: string, values?: Record<string, unknown>) => string;

/** The catalogues that every front needs. The window adds its own. */
const resources = {
  en: { autofix: autofixEn, desktop: desktopEn, failures: failuresEn, scan: scanEn },
  ru: { autofix: autofixRu, desktop: desktopRu, failures: failuresRu, scan: scanRu },
};

const i18n = createInstance();
// The text never becomes HTML, so escaping it would only garble paths.
void i18n.init({ resources, lng: 'en', fallbackLng: 'en', initAsync: false, interpolation: { escapeValue: false } });

/** Keys are `catalogue:key`. */
export function translator(language: Language): Translate {
  return (key, values) => i18n.t(key, { ...values, lng: language });
}
