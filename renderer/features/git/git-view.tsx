import { GitBranch } from 'lucide-react';
import type { ReactNode } from 'react';
import { useWords } from '../../i18n/words.ts';
import { EmptyState } from '../../ui/empty-state.tsx';
import { useProject } from '../projects/project-context.tsx';
import { ChangeView } from './change-view.tsx';
import type { GitTab } from './git-tab.ts';
import { HistoryView } from './history-view.tsx';

export function GitTabView({ tab }: { tab: GitTab }): ReactNode {
  const { t } = useWords();
  const { git, trust } = useProject();
  if (!git) return <EmptyState icon={GitBranch} title="Git" text={t(trust.trusted ? 'git.none' : 'git.untrusted')} />;
  const revision = String(git.revision);
  if (tab.view === 'history') return <HistoryView tab={tab} revision={revision} />;
  // With a key, one file's buttons never stand over another's diff while that loads.
  return <ChangeView key={`${tab.area}:${tab.path}`} tab={tab} revision={revision} />;
}
