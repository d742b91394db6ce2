import { ExternalLink, RefreshCw } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { useSnapshot } from '../../connection/engine.ts';
import { useQuery } from '../../connection/request.ts';
import { useWords } from '../../i18n/words.ts';
import { openSettings } from '../../layout/overlays.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { LoadFailure, Loading } from '../../ui/empty-state.tsx';
import { FilePath } from '../../ui/file-path.tsx';
import { useProject } from '../projects/project-context.tsx';
import { CodeViewer } from './code-viewer.tsx';
import { openInEditor, type Place } from './open-file.ts';

export function FileView({ tab }: { tab: Place }): ReactNode {
  const { t } = useWords();
  const { id: projectId, jobs, config, git } = useProject();
  const hasEditor = useSnapshot(({ settings }) => settings.editorCommand.trim() !== '');
  // No event names a changed file, but a save that matters moves one of these.
  const revision = JSON.stringify([jobs.map(({ command, run }) => [command, run?.id]), config, git?.changedCount]);
  const { value, failure, reload } = useQuery('file.read', { projectId, path: tab.path }, revision);

  useEffect(() => {
    window.addEventListener('focus', reload);
    return () => window.removeEventListener('focus', reload);
  }, [reload]);

  return (
    <>
      <div className="flex h-9 shrink-0 items-center gap-3 border-b pr-2 pl-4">
        <FilePath path={tab.path} />
        {Boolean(tab.line) && (
          <span className="shrink-0 text-sm text-muted">{t('editor.line', { line: tab.line ?? 0 })}</span>
        )}
        <span className="flex-1" />
        <span className="shrink-0 text-sm text-faint max-sm:hidden">{t('editor.readOnly')}</span>
        {hasEditor ? (
          <Button size="sm" icon={ExternalLink} onClick={() => openInEditor(projectId, tab)}>
            {t('editor.openInEditor')}
          </Button>
        ) : (
          <Button size="sm" variant="ghost" onClick={() => openSettings('builds')}>
            {t('editor.chooseEditor')}
          </Button>
        )}
        <IconButton icon={RefreshCw} label={t('editor.reload')} onClick={reload} />
      </div>
      {failure ? (
        <LoadFailure failure={failure} onRetry={reload} />
      ) : value ? (
        <CodeViewer place={tab} text={value.text} />
      ) : (
        <Loading />
      )}
    </>
  );
}
