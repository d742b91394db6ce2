import { ArrowDown, ArrowUp, ChevronDown, GitBranch } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { GitView } from '#shared/domain/git.ts';
import { useQuery } from '../../connection/request.ts';
import { useWords } from '../../i18n/words.ts';
import { Section, SectionNote } from '../../layout/section.tsx';
import { pickByArrows } from '../../ui/arrow-keys.ts';
import { Button, QUIET_TRIGGER } from '../../ui/button.tsx';
import { classes } from '../../ui/classes.ts';
import { useProject, useProjectId } from '../projects/project-context.tsx';
import { BranchDialog } from './branch-dialog.tsx';
import { ChangeList } from './change-list.tsx';
import { CommitBox } from './commit-box.tsx';
import { changePanel, perform, usePanel } from './git-actions.ts';
import { FailureNotice, OperationNotice } from './git-notices.tsx';
import { GitToolbar } from './git-toolbar.tsx';
import { SourceFilter } from './source-filter.tsx';

function Branch({ git }: { git: GitView }): ReactNode {
  const { t } = useWords();
  const projectId = useProjectId();
  const [choosing, setChoosing] = useState(false);
  const name = git.branch ?? t('git.detached');
  function choose(): void {
    changePanel(projectId, { failure: undefined });
    setChoosing(true);
  }
  return (
    <div className="flex min-w-0 items-center text-sm text-muted">
      <button
        type="button"
        title={git.branch}
        aria-label={t('git.branch.current', { name })}
        aria-haspopup="dialog"
        onClick={choose}
        className={classes(QUIET_TRIGGER, 'min-w-0')}
      >
        <GitBranch className="size-3 text-faint" />
        <span className="truncate">{name}</span>
        <ChevronDown className="size-3 text-faint" />
      </button>
      {(['ahead', 'behind'] as const).map((way) => {
        const label = t(`git.${way}`, { count: git[way] });
        const Arrow = way === 'ahead' ? ArrowUp : ArrowDown;
        return (
          git[way] > 0 && (
            <span
              key={way}
              role="img"
              aria-label={label}
              title={label}
              className="mr-1.5 flex items-center tabular-nums"
            >
              <Arrow className="size-3" />
              {git[way]}
            </span>
          )
        );
      })}
      {choosing && <BranchDialog current={git.branch} onClose={() => setChoosing(false)} />}
    </div>
  );
}

function LatestFailure(): ReactNode {
  const projectId = useProjectId();
  const { failure } = usePanel(projectId);
  return (
    failure && <FailureNotice failure={failure} onDismiss={() => changePanel(projectId, { failure: undefined })} />
  );
}

function Changes({ git }: { git: GitView }): ReactNode {
  const { t } = useWords();
  const { id: projectId, chats } = useProject();
  const { sourceId } = usePanel(projectId);
  const revision = String(git.revision);
  const { value: changes, failure } = useQuery('git.changes', { projectId, sourceId }, revision);
  if (failure) return <FailureNotice failure={failure} />;
  if (!changes) return <SectionNote>{t('common.loading')}</SectionNote>;
  const hidden = changes.stagedCount - changes.staged.count;
  const conflicted = changes.unstaged.files.some(({ status }) => status === 'conflicted');
  const isClean = git.changedCount === 0;
  return (
    <>
      <GitToolbar git={git} changes={changes} />
      {git.operation && <OperationNotice operation={git.operation} conflicted={conflicted} />}
      {(!isClean || git.operation === 'merge') && <CommitBox git={git} changes={changes} conflicted={conflicted} />}
      <LatestFailure />
      {(sourceId !== undefined || (!isClean && chats.length > 0)) && <SourceFilter revision={revision} />}
      {changes.staged.count + changes.unstaged.count === 0 ? (
        <SectionNote>{t(sourceId ? 'git.filter.empty' : 'git.clean')}</SectionNote>
      ) : (
        <div onKeyDown={pickByArrows}>
          <ChangeList area="staged" list={changes.staged} />
          <ChangeList area="unstaged" list={changes.unstaged} />
        </div>
      )}
      {hidden > 0 && <SectionNote>{t('git.filter.hidden', { count: hidden })}</SectionNote>}
    </>
  );
}

/** Asks git why there is no status: it may be missing, or refuse the repository. */
function NoStatus(): ReactNode {
  const { t } = useWords();
  const projectId = useProjectId();
  const { failure } = useQuery('git.changes', { projectId });
  if (!failure) return <SectionNote>{t('common.loading')}</SectionNote>;
  if (failure.code !== 'gitNoRepository') return <FailureNotice failure={failure} />;
  return (
    <>
      <SectionNote>{t('git.none')}</SectionNote>
      <Button size="sm" icon={GitBranch} className="ml-2 self-start" onClick={() => perform('git.init', { projectId })}>
        {t('git.init')}
      </Button>
      <LatestFailure />
    </>
  );
}

export function GitSection(): ReactNode {
  const { t } = useWords();
  const { id, git, trust } = useProject();
  return (
    <Section key={id} id="git" title="Git" aside={git && <Branch git={git} />}>
      {git ? <Changes git={git} /> : trust.trusted ? <NoStatus /> : <SectionNote>{t('git.untrusted')}</SectionNote>}
    </Section>
  );
}
