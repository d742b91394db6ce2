import { ArrowDown, ArrowUp, GitBranch } from 'lucide-react';
import type { ReactNode } from 'react';
import type { GitFile, GitView } from '#shared/domain/git.ts';
import { useWords } from '../../i18n/words.ts';
import { openTab } from '../../layout/navigation.ts';
import { Section, SectionNote } from '../../layout/section.tsx';
import { FilePath } from '../../ui/file-path.tsx';
import { useProject, useProjectId } from '../projects/project-context.tsx';

const LETTERS: Record<GitFile['status'], string> = {
  added: 'A',
  modified: 'M',
  deleted: 'D',
  renamed: 'R',
  untracked: 'U',
  conflicted: '!',
};

function Branch({ git }: { git: GitView }): ReactNode {
  const { t } = useWords();
  return (
    <div className="flex min-w-0 items-center gap-1 pr-2 text-sm text-muted">
      <GitBranch className="size-3 text-faint" />
      <span title={git.branch} className="truncate">
        {git.branch ?? t('git.detached')}
      </span>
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
              className="ml-0.5 flex items-center tabular-nums"
            >
              <Arrow className="size-3" />
              {git[way]}
            </span>
          )
        );
      })}
    </div>
  );
}

function ChangedFile({ file: { path, status } }: { file: GitFile }): ReactNode {
  const { t } = useWords();
  const projectId = useProjectId();
  const label = t(`git.status.${status}`);
  return (
    <li>
      <button
        type="button"
        disabled={status === 'deleted' || path.endsWith('/')}
        onClick={() => openTab(projectId, { kind: 'file', path })}
        className="flex h-6.5 w-full items-center gap-2 rounded-md px-2 text-left enabled:hover:bg-hover"
      >
        <span
          role="img"
          aria-label={label}
          title={label}
          className="w-3.5 shrink-0 text-center font-mono text-xs font-semibold text-faint"
        >
          {LETTERS[status]}
        </span>
        <FilePath path={path} struck={status === 'deleted'} />
      </button>
    </li>
  );
}

export function GitSection(): ReactNode {
  const { t } = useWords();
  const { git, trust } = useProject();
  if (!git) {
    return (
      <Section id="git" title="Git">
        <SectionNote>{t(trust.trusted ? 'git.none' : 'git.untrusted')}</SectionNote>
      </Section>
    );
  }
  const unlisted = git.changedCount - git.files.length;
  return (
    <Section id="git" title="Git" aside={<Branch git={git} />}>
      {git.operation && <SectionNote>{t('git.operation', { operation: git.operation })}</SectionNote>}
      {git.changedCount === 0 ? (
        <SectionNote>{t('git.clean')}</SectionNote>
      ) : (
        <ul>
          {git.files.map((file) => (
            <ChangedFile key={file.path} file={file} />
          ))}
        </ul>
      )}
      {unlisted > 0 && <SectionNote>{t('common.moreFiles', { count: unlisted })}</SectionNote>}
    </Section>
  );
}
