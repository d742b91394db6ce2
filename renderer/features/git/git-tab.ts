import { GitBranch, type LucideIcon } from 'lucide-react';
import type { Words } from '../../i18n/words.ts';

export type GitTab = { kind: 'git'; view: 'history' };

export function gitTabKey(tab: GitTab): string {
  return `git:${tab.view}`;
}

export function describeGitTab(tab: GitTab, _words: Words): { icon: LucideIcon; title: string } {
  return { icon: GitBranch, title: tab.kind };
}
