import { type LucideIcon, Microscope } from 'lucide-react';
import type { Words } from '../../i18n/words.ts';

/** `entry` is the index in the chat of the entry to bring into view. */
export type RigorTab = { kind: 'rigor'; chatId: string; entry?: number };

export function rigorTabKey(tab: RigorTab): string {
  return `rigor:${tab.chatId}`;
}

export function describeRigorTab(_tab: RigorTab, { t }: Words): { icon: LucideIcon; title: string } {
  return { icon: Microscope, title: t('rigor.tab') };
}
