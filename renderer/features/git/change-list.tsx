import { Minus, Plus, Undo2 } from 'lucide-react';
import { type MouseEvent, type ReactNode, useState } from 'react';
import type { GitArea, GitChange, GitChangeList } from '#shared/domain/git.ts';
import { useWords } from '../../i18n/words.ts';
import { openTab, useTabs } from '../../layout/navigation.ts';
import { SectionNote } from '../../layout/section.tsx';
import { frontTab } from '../../layout/tabs.ts';
import { baseName } from '../../ui/base-name.ts';
import { IconButton } from '../../ui/button.tsx';
import { classes } from '../../ui/classes.ts';
import { ConfirmDialog } from '../../ui/confirm-dialog.tsx';
import { useProjectId } from '../projects/project-context.tsx';
import { ChangedFile } from './changed-file.tsx';
import { discard, perform, usePanel } from './git-actions.ts';

/** The row is about to leave the list, and another will slide under the pointer or be left to take the focus. */
function beforeRowLeaves(event: MouseEvent<HTMLElement>): void {
  if (event.detail > 1) event.stopPropagation();
  if (event.detail > 0) return;
  const row = event.currentTarget.closest('li');
  const neighbour = (row?.nextElementSibling ?? row?.previousElementSibling)?.querySelector<HTMLElement>('[data-row]');
  (neighbour ?? row?.closest('section')?.querySelector('textarea'))?.focus();
}

export function canDiscard({ status, isRepository }: GitChange): boolean {
  return status !== 'conflicted' && !isRepository;
}

function Row({ area, file, shown }: { area: GitArea; file: GitChange; shown: boolean }): ReactNode {
  const { t } = useWords();
  const projectId = useProjectId();
  const name = baseName(file.path);
  const params = { projectId, paths: [file.path] };
  const move = area === 'staged' ? 'unstage' : 'stage';
  return (
    <li
      className={classes('group flex h-6.5 items-center rounded-md pr-0.5', shown ? 'bg-selected' : 'hover:bg-hover')}
    >
      <button
        type="button"
        data-row
        aria-current={shown}
        onClick={() => openTab(projectId, { kind: 'git', view: 'change', path: file.path, area })}
        className="flex h-full min-w-0 flex-1 items-center gap-2 rounded-md px-2 text-left"
      >
        <ChangedFile file={file} />
      </button>
      <div onClickCapture={beforeRowLeaves} className="on-row-hover flex">
        {area === 'unstaged' && canDiscard(file) && (
          <IconButton
            icon={Undo2}
            label={t('git.discardFile', { name })}
            onClick={() => discard('git.discard', params)}
          />
        )}
        <IconButton
          icon={area === 'staged' ? Minus : Plus}
          label={t(`git.${move}File`, { name })}
          onClick={() => perform(`git.${move}`, params)}
        />
      </div>
    </li>
  );
}

export function ChangeList({ area, list: { files, count } }: { area: GitArea; list: GitChangeList }): ReactNode {
  const { t } = useWords();
  const projectId = useProjectId();
  const { sourceId } = usePanel(projectId);
  const front = frontTab(useTabs(projectId));
  // Those that were listed when the question was asked, whatever has changed since.
  const [toDiscard, setToDiscard] = useState<string[]>();
  if (count === 0) return null;
  const shownPath = front.kind === 'git' && front.view === 'change' && front.area === area ? front.path : undefined;
  const discardable = area === 'unstaged' ? files.filter(canDiscard).map(({ path }) => path) : [];
  const move = area === 'staged' ? 'unstage' : 'stage';
  return (
    <div role="group" aria-label={t(`git.${area}`)}>
      <div className="flex h-7 items-center pr-0.5 pl-2">
        <h3 className="flex-1 text-sm font-medium text-muted">
          {t(`git.${area}`)} <span className="ml-0.5 font-normal text-faint tabular-nums">{count}</span>
        </h3>
        {discardable.length > 0 && (
          <IconButton icon={Undo2} label={t('git.discardAll')} onClick={() => setToDiscard(discardable)} />
        )}
        <IconButton
          icon={area === 'staged' ? Minus : Plus}
          label={t(`git.${move}All`)}
          onClick={() => perform(`git.${move}`, { projectId, sourceId })}
        />
      </div>
      <ul>
        {files.map((file) => (
          <Row key={file.path} area={area} file={file} shown={file.path === shownPath} />
        ))}
      </ul>
      {count > files.length && <SectionNote>{t('common.moreFiles', { count: count - files.length })}</SectionNote>}
      {toDiscard && (
        <ConfirmDialog
          title={t('git.confirmDiscard.title', { count: toDiscard.length })}
          text={t('git.confirmDiscard.text')}
          action={t('git.discard')}
          onConfirm={() => discard('git.discard', { projectId, paths: toDiscard })}
          onClose={() => setToDiscard(undefined)}
        />
      )}
    </div>
  );
}
