import { FileDiff, History, type LucideIcon } from 'lucide-react';
import type { GitArea } from '#shared/domain/git.ts';
import type { Words } from '../../i18n/words.ts';
import { baseName } from '../../ui/base-name.ts';

export interface ChangeTab {
  kind: 'git';
  view: 'change';
  path: string;
  area: GitArea;
}

export interface HistoryTab {
  kind: 'git';
  view: 'history';
  /** By default the latest commit, and its first file. */
  hash?: string;
  path?: string;
}

export type GitTab = ChangeTab | HistoryTab;

/** One tab shows whichever changed file was picked last, so going through them leaves no trail of tabs. */
export function gitTabKey(tab: GitTab): string {
  return `git:${tab.view}`;
}

export function describeGitTab(tab: GitTab, { t }: Words): { icon: LucideIcon; title: string } {
  if (tab.view === 'history') return { icon: History, title: t('git.history.title') };
  return { icon: FileDiff, title: t('editor.diffOf', { name: baseName(tab.path) }) };
}
