import type { ReactNode } from 'react';
import { formatDuration } from '../i18n/duration.ts';
import { useWords } from '../i18n/words.ts';
import { useNow } from './use-now.ts';

export function Elapsed({ since }: { since: number }): ReactNode {
  const { language } = useWords();
  return formatDuration(useNow() - since, language, false);
}
