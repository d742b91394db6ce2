import { createInstance } from 'i18next';
import { describeFailure, type Failure } from '#shared/domain/failure.ts';
import type { Language } from '#shared/domain/settings.ts';
import { ui as en } from '#shared/i18n/en/ui/index.ts';
import { ui as ru } from '#shared/i18n/ru/ui/index.ts';
import { useAppearance } from '../ui/appearance.ts';
import { formatDuration } from './duration.ts';

type Singular<Key> = Key extends `${infer Base}_${'one' | 'other'}` ? Base : Key;
type Keys<Catalogue> = {
  [Key in keyof Catalogue & string]: Catalogue[Key] extends string ? Singular<Key> : `${Key}.${Keys<Catalogue[Key]>}`;
}[keyof Catalogue & string];

export type TextKey = Keys<typeof en>;

/** All that turns data into text in one language. */
export interface Words {
  language: Language;
  t: (key: TextKey, values?: Record<string, string | number>) => string;
  failure: (failure: Failure) => string;
  duration: (milliseconds: number) => string;
}

const i18n = createInstance();
void i18n.init({
  resources: { en: { translation: en }, ru: { translation: ru } },
  fallbackLng: 'en',
  initAsync: false,
  // React escapes what it draws.
  interpolation: { escapeValue: false },
});

function wordsIn(language: Language): Words {
  return {
    language,
    t: (key, values) =>
      i18n.t(key, {
        lng: language,
        replace: values,
        count: typeof values?.count === 'number' ? values.count : undefined,
      }),
    failure: (failure) => describeFailure(failure, language),
    duration: (milliseconds) => formatDuration(milliseconds, language),
  };
}

const WORDS: Record<Language, Words> = { en: wordsIn('en'), ru: wordsIn('ru') };

/** Every text in one part of the catalogue, such as `settings.theme`. */
export function textsUnder(key: string, language: Language): string[] {
  const flatten = (part: unknown): string[] =>
    typeof part === 'string' ? [part] : Object.values(part ?? {}).flatMap(flatten);
  return flatten(i18n.getResource(language, 'translation', key));
}

export function useWords(): Words {
  return WORDS[useAppearance((state) => state.language)];
}

/** For text that is made outside a component. */
export function currentWords(): Words {
  return WORDS[useAppearance.getState().language];
}
