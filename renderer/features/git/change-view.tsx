import { CircleCheck, FileCode, FolderGit2, GitMerge, History, Minus, Plus, Undo2 } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import type { GitDiff } from '#shared/domain/git.ts';
import { request, useQuery } from '../../connection/request.ts';
import { useWords } from '../../i18n/words.ts';
import { changeTabs, openTab } from '../../layout/navigation.ts';
import { addTab } from '../../layout/tabs.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { Badge, Banner } from '../../ui/callout.tsx';
import { EmptyState, LoadFailure, Loading } from '../../ui/empty-state.tsx';
import { FilePath } from '../../ui/file-path.tsx';
import { DiffLayoutButtons } from '../editor/diff-viewer.tsx';
import { openFile } from '../editor/open-file.ts';
import { useProjectId } from '../projects/project-context.tsx';
import { canDiscard } from './change-list.tsx';
import { Comparison } from './comparison.tsx';
import { discard } from './git-actions.ts';
import type { ChangeTab } from './git-tab.ts';

function HunkBar({ diff, index, onAct }: { diff: GitDiff; index: number; onAct: () => void }): ReactNode {
  const { t } = useWords();
  const projectId = useProjectId();
  const params = { projectId, path: diff.path, version: diff.version, index };
  const label = t('git.diff.hunk', { number: index + 1, count: diff.hunks.length });
  const move = diff.area === 'staged' ? 'unstageHunk' : 'stageHunk';
  return (
    <div
      role="group"
      aria-label={label}
      onClick={onAct}
      className="@container flex h-full items-center gap-1 pl-3 font-sans"
    >
      <span className="mr-1 shrink-0 text-xs text-faint @max-md:hidden">{label}</span>
      <span className="h-px flex-1 bg-line" />
      {diff.area === 'unstaged' && (
        <Button size="sm" variant="ghost" icon={Undo2} onClick={() => discard('git.discardHunk', params)}>
          <span className="@max-xs:sr-only">{t('git.diff.discardHunk')}</span>
        </Button>
      )}
      <Button size="sm" icon={diff.area === 'staged' ? Minus : Plus} onClick={() => request(`git.${move}`, params)}>
        {t(`git.diff.${move}`)}
      </Button>
    </div>
  );
}

function Header({ tab, diff }: { tab: ChangeTab; diff: GitDiff }): ReactNode {
  const { t } = useWords();
  const projectId = useProjectId();
  const params = { projectId, paths: [diff.path] };
  const move = diff.area === 'staged' ? 'unstage' : 'stage';
  return (
    <div className="flex min-h-9 shrink-0 flex-wrap items-center gap-x-3 gap-y-1 border-b py-1 pr-2 pl-4">
      <FilePath path={diff.path} struck={diff.status === 'deleted'} />
      {diff.oldPath && (
        <span className="truncate text-sm text-faint">{t('git.renamedFrom', { path: diff.oldPath })}</span>
      )}
      {diff.inBoth ? (
        <div className="flex gap-0.5">
          {(['unstaged', 'staged'] as const).map((area) => (
            <Button
              key={area}
              size="sm"
              variant="ghost"
              aria-pressed={area === diff.area}
              onClick={() => openTab(projectId, { ...tab, area })}
              className="aria-pressed:bg-selected aria-pressed:text-ink"
            >
              {t(`git.${area}`)}
            </Button>
          ))}
        </div>
      ) : (
        <Badge tone="plain">{t(`git.${diff.area}`)}</Badge>
      )}
      <div className="ml-auto flex items-center gap-0.5">
        <DiffLayoutButtons />
        {diff.status !== 'deleted' && !diff.isRepository && (
          <IconButton
            icon={FileCode}
            label={t('editor.openFile')}
            onClick={() => openFile(projectId, { path: diff.path })}
          />
        )}
        {diff.area === 'unstaged' && canDiscard(diff) && (
          <Button size="sm" variant="ghost" icon={Undo2} onClick={() => discard('git.discard', params)}>
            {t('git.discard')}
          </Button>
        )}
        <Button size="sm" icon={diff.area === 'staged' ? Minus : Plus} onClick={() => request(`git.${move}`, params)}>
          {t(`git.${move}`)}
        </Button>
      </div>
    </div>
  );
}

/** One file's uncommitted changes. */
export function ChangeView({ tab, revision }: { tab: ChangeTab; revision: string }): ReactNode {
  const { t } = useWords();
  const projectId = useProjectId();
  const frame = useRef<HTMLDivElement>(null);
  const {
    value: diff,
    failure,
    reload,
  } = useQuery('git.diff', { projectId, path: tab.path, area: tab.area }, revision);

  // Once all of a file has moved to the other area, the tab follows it there.
  useEffect(() => {
    if (diff && diff.area !== tab.area) changeTabs(projectId, (set) => addTab(set, { ...tab, area: diff.area }));
  }, [projectId, tab, diff]);

  if (failure) return <LoadFailure failure={failure} onRetry={reload} />;
  if (diff === undefined) return <Loading />;
  if (diff === null) {
    return (
      <EmptyState icon={CircleCheck} title={t('git.diff.gone')} text={t('git.diff.goneText')}>
        <Button icon={History} onClick={() => openTab(projectId, { kind: 'git', view: 'history' })}>
          {t('git.history.title')}
        </Button>
      </EmptyState>
    );
  }
  const bars = diff.hunks.map(({ after }, index) => ({
    afterLine: after.start,
    // The bar goes with its hunk, and must not take the focus with it.
    content: <HunkBar diff={diff} index={index} onAct={() => frame.current?.focus()} />,
  }));
  return (
    <>
      <Header tab={tab} diff={diff} />
      {diff.status === 'conflicted' && <Banner tone="warn" icon={GitMerge} text={t('git.diff.conflict')} />}
      {diff.isRepository && <Banner tone="plain" icon={FolderGit2} text={t('git.diff.repository')} />}
      <div ref={frame} tabIndex={-1} className="flex min-h-0 flex-1 flex-col outline-none">
        <Comparison path={diff.path} comparison={diff} bars={bars} />
      </div>
    </>
  );
}
