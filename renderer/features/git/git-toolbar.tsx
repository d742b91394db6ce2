import { ArchiveRestore, ArrowDown, ArrowUp, CloudUpload, History, LoaderCircle, RefreshCw } from 'lucide-react';
import type { ReactNode } from 'react';
import type { GitChanges, GitView } from '#shared/domain/git.ts';
import { request } from '../../connection/request.ts';
import { useWords } from '../../i18n/words.ts';
import { openTab } from '../../layout/navigation.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { useProjectId } from '../projects/project-context.tsx';
import { describeDiscard, perform, undoDiscard } from './git-actions.ts';

export function GitToolbar({ git, changes }: { git: GitView; changes: GitChanges }): ReactNode {
  const { t } = useWords();
  const projectId = useProjectId();
  const { hasRemote, upstream, head, lastDiscard } = changes;
  if (git.running) {
    return (
      <div role="status" className="flex h-6 items-center gap-2 pr-0.5 pl-2 text-sm text-muted">
        <LoaderCircle className="animate-spin text-accent-ink" />
        <span className="flex-1 truncate">{t(`git.running.${git.running}`)}</span>
        <Button size="sm" variant="ghost" onClick={() => request('git.stop', { projectId, what: 'running' })}>
          {t('git.stop')}
        </Button>
      </div>
    );
  }
  const showHistory = () => openTab(projectId, { kind: 'git', view: 'history' });
  const canPush = hasRemote && git.branch !== undefined && head !== undefined;
  return (
    <div className="flex flex-wrap items-center gap-1 pr-0.5">
      {upstream && (
        <Button size="sm" icon={ArrowDown} title={upstream} onClick={() => perform('git.pull', { projectId })}>
          {t('git.pull')}
        </Button>
      )}
      {canPush ? (
        <Button size="sm" icon={upstream ? ArrowUp : CloudUpload} onClick={() => perform('git.push', { projectId })}>
          {t(upstream ? 'git.push' : 'git.publish')}
        </Button>
      ) : (
        <Button size="sm" icon={History} onClick={showHistory}>
          {t('git.history.title')}
        </Button>
      )}
      <div className="ml-auto flex">
        {lastDiscard && (
          <IconButton
            icon={ArchiveRestore}
            label={t('git.undoDiscard', { what: describeDiscard(lastDiscard) })}
            onClick={() => undoDiscard(projectId, lastDiscard)}
          />
        )}
        {hasRemote && (
          <IconButton icon={RefreshCw} label={t('git.fetch')} onClick={() => perform('git.fetch', { projectId })} />
        )}
        {canPush && <IconButton icon={History} label={t('git.history.title')} onClick={showHistory} />}
      </div>
    </div>
  );
}
