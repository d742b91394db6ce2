import type { ReactNode } from 'react';
import type { GitTab } from './git-tab.ts';

export function GitTabView(_props: { tab: GitTab }): ReactNode {
  return null;
}
