import { Check, Cloud, GitBranch, GitBranchPlus } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import type { GitBranch as Branch } from '#shared/domain/git.ts';
import { useQuery } from '../../connection/request.ts';
import { useWords } from '../../i18n/words.ts';
import { moveByArrows } from '../../ui/arrow-keys.ts';
import { TextInput } from '../../ui/controls.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { LoadFailure, Loading } from '../../ui/empty-state.tsx';
import { isPlainEnter } from '../../ui/keys.ts';
import { useProjectId } from '../projects/project-context.tsx';
import { CommitTime } from './commit-time.tsx';
import { changePanel, perform, usePanel } from './git-actions.ts';
import { FailureNotice } from './git-notices.tsx';

const MOST_LISTED = 100;
/** While the field has the focus, the row that Enter would take is marked. */
const ROW =
  'flex h-7.5 w-full shrink-0 items-center gap-2 rounded-md px-2.5 text-left hover:bg-hover group-has-[input:focus]:data-[default=true]:bg-selected';

export function BranchDialog({ current, onClose }: { current?: string; onClose: () => void }): ReactNode {
  const { t } = useWords();
  const projectId = useProjectId();
  const { failure } = usePanel(projectId);
  const { value: branches, failure: unlisted, reload } = useQuery('git.branches', { projectId });
  const [typed, setTyped] = useState('');
  const field = useRef<HTMLInputElement>(null);
  const wanted = typed.trim().replace(/\s+/g, '-');
  const found = branches?.filter(({ name }) => name.toLowerCase().includes(wanted.toLowerCase())) ?? [];
  const exact = found.find(({ name }) => name === wanted);

  /** With no branch, it creates the one that was typed. */
  async function go(branch: Branch | undefined): Promise<void> {
    if (branch?.isRemote === false && branch.name === current) return onClose();
    const done = await (branch
      ? perform('git.switch', { projectId, name: branch.name, isRemote: branch.isRemote })
      : perform('git.createBranch', { projectId, name: wanted }));
    if (done) onClose();
  }

  return (
    <Dialog title={t('git.branch.title')} onClose={onClose} initialFocus={field}>
      <div onKeyDown={moveByArrows} className="group flex h-80 min-h-0 flex-col gap-2 px-5 pb-4">
        <TextInput
          ref={field}
          data-row
          aria-label={t('git.branch.search')}
          placeholder={t('git.branch.search')}
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
          onKeyDown={(event) => isPlainEnter(event) && wanted && branches && void go(exact ?? found[0])}
          className="shrink-0"
        />
        {failure && (
          <FailureNotice failure={failure} onDismiss={() => changePanel(projectId, { failure: undefined })} />
        )}
        {unlisted ? <LoadFailure failure={unlisted} onRetry={reload} /> : !branches && <Loading />}
        <div className="flex min-h-0 flex-col overflow-y-auto">
          {found.slice(0, MOST_LISTED).map((branch) => {
            const isCurrent = !branch.isRemote && branch.name === current;
            const Icon = isCurrent ? Check : branch.isRemote ? Cloud : GitBranch;
            return (
              <button
                key={`${branch.isRemote}:${branch.name}`}
                type="button"
                data-row
                data-default={wanted !== '' && branch === (exact ?? found[0])}
                aria-current={isCurrent}
                onClick={() => void go(branch)}
                className={ROW}
              >
                <Icon className={isCurrent ? 'text-accent-ink' : 'text-faint'} />
                <span className="truncate">{branch.name}</span>{' '}
                {branch.isRemote && <span className="shrink-0 text-sm text-faint">{t('git.branch.remote')}</span>}
                <CommitTime at={branch.committedAt} className="ml-auto shrink-0 text-sm text-faint" />
              </button>
            );
          })}
          {found.length > MOST_LISTED && <p className="px-2.5 py-1 text-sm text-faint">{t('git.branch.more')}</p>}
          {branches && wanted && !exact && (
            <button
              type="button"
              data-row
              data-default={found.length === 0}
              onClick={() => void go(undefined)}
              className={ROW}
            >
              <GitBranchPlus className="text-accent-ink" />
              <span className="truncate">{t('git.branch.create', { name: wanted })}</span>
            </button>
          )}
          {branches?.length === 0 && !wanted && <p className="px-2.5 py-1 text-muted">{t('git.branch.none')}</p>}
        </div>
      </div>
    </Dialog>
  );
}
