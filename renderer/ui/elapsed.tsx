import type { ReactNode } from 'react';
import { useWords } from '../i18n/words.ts';
import { useNow } from './use-now.ts';

export function Elapsed({ since }: { since: number }): ReactNode {
  const { duration } = useWords();
  return duration(Math.floor((useNow() - since) / 1000) * 1000);
}
