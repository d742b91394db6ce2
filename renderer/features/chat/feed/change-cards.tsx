import { FileDiff, Files, Redo2, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Cheat } from '#shared/domain/autofix.ts';
import type { ChangeSet } from '#shared/domain/changes.ts';
import { request } from '../../../connection/request.ts';
import { useWords } from '../../../i18n/words.ts';
import { openTab } from '../../../layout/navigation.ts';
import { Button } from '../../../ui/button.tsx';
import { Badge } from '../../../ui/callout.tsx';
import { FilePath, LineCounts } from '../../../ui/file-path.tsx';
import { TurnCheats } from '../../autofix/turn-cheats.tsx';
import { useProjectId } from '../../projects/project-context.tsx';
import type { UndoItem } from './derive-feed.ts';

const FILES_LISTED = 6;

export function ViewDiffButton({
  changeSets,
  variant = 'ghost',
}: {
  changeSets: string[];
  variant?: 'ghost' | 'secondary';
}): ReactNode {
  const { t } = useWords();
  const projectId = useProjectId();
  return (
    <Button
      size="sm"
      variant={variant}
      icon={FileDiff}
      onClick={() => openTab(projectId, { kind: 'diff', changeSets })}
    >
      {t('feed.viewDiff')}
    </Button>
  );
}

export function ChangesCard({
  chatId,
  changes: { id, files },
  undone,
  cheats = [],
}: {
  chatId: string;
  changes: ChangeSet;
  undone: boolean;
  cheats?: Cheat[];
}): ReactNode {
  const { t } = useWords();
  const projectId = useProjectId();
  const title = t('feed.changed', { count: files.length });
  return (
    <section aria-label={title} className="overflow-hidden rounded-lg border">
      <div className="flex min-h-9 flex-wrap items-center gap-x-2 border-b bg-panel py-1 pr-1.5 pl-3">
        <Files className="text-faint" />
        <span className="font-medium">{title}</span>
        {undone && (
          <Badge tone="plain" icon={Undo2}>
            {t('feed.undone')}
          </Badge>
        )}
        <div className="ml-auto flex">
          <ViewDiffButton changeSets={[id]} />
          {!undone && (
            <Button
              size="sm"
              variant="ghost"
              icon={Undo2}
              onClick={() => request('chat.undo', { projectId, chatId, changeSet: id })}
            >
              {t('feed.undo')}
            </Button>
          )}
        </div>
      </div>
      <div className="p-1">
        {files.slice(0, FILES_LISTED).map((file) => (
          <button
            key={file.path}
            type="button"
            onClick={() => openTab(projectId, { kind: 'diff', changeSets: [id], path: file.path })}
            className="flex h-6.5 w-full items-center justify-between gap-3 rounded-md px-2 hover:bg-hover"
          >
            <FilePath path={file.path} struck={file.kind === 'deleted'} />
            <LineCounts {...file} />
          </button>
        ))}
        {files.length > FILES_LISTED && (
          <p className="px-2 py-1 text-sm text-faint">
            {t('common.moreFiles', { count: files.length - FILES_LISTED })}
          </p>
        )}
      </div>
      {cheats.length > 0 && <TurnCheats cheats={cheats} changeSet={id} />}
    </section>
  );
}

export function UndoResult({
  chatId,
  item: { changes, conflicts, reapplies, undone },
}: {
  chatId: string;
  item: UndoItem;
}): ReactNode {
  const { t } = useWords();
  const projectId = useProjectId();
  const count = changes.files.length;
  const Icon = reapplies ? Redo2 : Undo2;
  return (
    <div>
      <div className="flex min-h-6 flex-wrap items-center gap-x-2 pr-1.75 text-muted">
        <Icon className="text-faint" />
        {count === 0 ? t('feed.nothingUndone') : t(reapplies ? 'feed.reapplied' : 'feed.restored', { count })}
        {count > 0 && !reapplies && !undone && (
          <Button
            size="sm"
            variant="ghost"
            icon={Redo2}
            className="ml-auto"
            onClick={() => request('chat.undo', { projectId, chatId, changeSet: changes.id })}
          >
            {t('feed.applyAgain')}
          </Button>
        )}
      </div>
      {conflicts.length > 0 && (
        <p className="pl-5.5 text-sm text-muted wrap-anywhere">
          {t('feed.conflicts', { paths: conflicts.join(', ') })}
        </p>
      )}
    </div>
  );
}
