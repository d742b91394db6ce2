import { History } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { GitCommit } from '#shared/domain/git.ts';
import { request, useQuery } from '../../connection/request.ts';
import { useWords } from '../../i18n/words.ts';
import { openTab } from '../../layout/navigation.ts';
import { pickByArrows } from '../../ui/arrow-keys.ts';
import { Button } from '../../ui/button.tsx';
import { EmptyState, LoadFailure, Loading } from '../../ui/empty-state.tsx';
import { useProjectId } from '../projects/project-context.tsx';
import { CommitTime } from './commit-time.tsx';
import { CommitView } from './commit-view.tsx';
import type { HistoryTab } from './git-tab.ts';

const MOST_REFS_SHOWN = 2;

interface Page {
  commits: GitCommit[];
  more: boolean;
}

function CommitRow({ commit, shown }: { commit: GitCommit; shown: boolean }): ReactNode {
  const projectId = useProjectId();
  return (
    <button
      type="button"
      data-row
      aria-current={shown}
      onClick={() => openTab(projectId, { kind: 'git', view: 'history', hash: commit.hash })}
      className="flex h-7 w-full items-center gap-2 rounded-md px-2.5 text-left hover:bg-hover aria-[current=true]:bg-selected"
    >
      <span title={commit.subject} className="truncate">
        {commit.subject}
      </span>{' '}
      {commit.refs.slice(0, MOST_REFS_SHOWN).map((name) => (
        <span
          key={name}
          title={name}
          className="max-w-32 shrink-0 truncate rounded-full bg-accent-soft px-1.5 text-xs text-accent-ink @max-md:nth-of-type-3:hidden"
        >
          {name}
        </span>
      ))}
      <span className="ml-auto max-w-36 shrink-0 truncate text-sm text-faint @max-lg:invisible @max-lg:w-0">
        {commit.author}
      </span>
      <CommitTime at={commit.at} className="min-w-14 shrink-0 text-right text-sm text-faint tabular-nums" />
    </button>
  );
}

function CommitList({ first, shown }: { first: Page; shown: string }): ReactNode {
  const { t } = useWords();
  const projectId = useProjectId();
  const [older, setOlder] = useState<Page>();
  const commits = [...first.commits, ...(older?.commits ?? [])];

  async function loadOlder(): Promise<void> {
    const page = await request('git.history', { projectId, from: commits[0]?.hash, skip: commits.length });
    if (page) setOlder({ commits: [...(older?.commits ?? []), ...page.value.commits], more: page.value.more });
  }

  return (
    <nav
      aria-label={t('git.history.commits')}
      onKeyDown={pickByArrows}
      className="@container max-h-[30%] shrink-0 overflow-y-auto border-b bg-panel p-1.5"
    >
      {commits.map((commit) => (
        <CommitRow key={commit.hash} commit={commit} shown={commit.hash === shown} />
      ))}
      {(older ?? first).more && (
        <Button size="sm" variant="ghost" className="mt-1 w-full" onClick={loadOlder}>
          {t('git.history.more')}
        </Button>
      )}
    </nav>
  );
}

export function HistoryView({ tab, revision }: { tab: HistoryTab; revision: string }): ReactNode {
  const { t } = useWords();
  const projectId = useProjectId();
  const { value: first, failure, reload } = useQuery('git.history', { projectId }, revision);
  if (failure) return <LoadFailure failure={failure} onRetry={reload} />;
  if (!first) return <Loading />;
  const [latest] = first.commits;
  if (!latest) return <EmptyState icon={History} title={t('git.history.empty')} text={t('git.history.emptyText')} />;
  const hash = tab.hash ?? latest.hash;
  return (
    <>
      {/* The older pages are counted from the latest commit, and go when that changes. */}
      <CommitList key={`from ${latest.hash}`} first={first} shown={hash} />
      <CommitView key={hash} hash={hash} path={tab.path} />
    </>
  );
}
