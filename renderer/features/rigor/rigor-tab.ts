import { type LucideIcon, Microscope } from 'lucide-react';
import type { Words } from '../../i18n/words.ts';

export type RigorTab = { kind: 'rigor'; chatId: string };

export function rigorTabKey(tab: RigorTab): string {
  return `rigor:${tab.chatId}`;
}

export function describeRigorTab(tab: RigorTab, _words: Words): { icon: LucideIcon; title: string } {
  return { icon: Microscope, title: tab.kind };
}
