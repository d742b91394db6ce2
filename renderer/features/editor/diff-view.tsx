import { FileCode, FileDiff } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { useQuery } from '../../connection/request.ts';
import { useWords } from '../../i18n/words.ts';
import { changeTabs, openTab } from '../../layout/navigation.ts';
import { addTab, type Tab } from '../../layout/tabs.ts';
import { IconButton } from '../../ui/button.tsx';
import { EmptyState, LoadFailure, Loading } from '../../ui/empty-state.tsx';
import { FilePath, LineCounts } from '../../ui/file-path.tsx';
import { useProjectId } from '../projects/project-context.tsx';
import { DiffLayoutButtons, DiffViewer } from './diff-viewer.tsx';
import { openFile } from './open-file.ts';

export function DiffView({ tab }: { tab: Extract<Tab, { kind: 'diff' }> }): ReactNode {
  const { t } = useWords();
  const projectId = useProjectId();
  const { value: files, failure, reload } = useQuery('changes.diff', { projectId, changeSets: tab.changeSets });
  const file = files?.find(({ path }) => path === tab.path) ?? files?.[0];

  // The tab is named after the file that it shows.
  useEffect(() => {
    if (file && file.path !== tab.path) changeTabs(projectId, (set) => addTab(set, { ...tab, path: file.path }));
  }, [projectId, tab, file]);

  if (failure) return <LoadFailure failure={failure} onRetry={reload} />;
  if (!files) return <Loading />;
  if (!file)
    return <EmptyState icon={FileDiff} title={t('editor.noChanges.title')} text={t('editor.noChanges.text')} />;
  return (
    <>
      {files.length > 1 && (
        <nav aria-label={t('editor.files')} className="max-h-36 shrink-0 overflow-y-auto border-b bg-panel p-1.5">
          {files.map((other) => (
            <button
              key={other.path}
              type="button"
              aria-current={other === file}
              onClick={() => openTab(projectId, { ...tab, path: other.path })}
              className="flex h-6.5 w-full items-center justify-between gap-3 rounded-md px-2.5 hover:bg-hover aria-[current=true]:bg-selected"
            >
              <FilePath path={other.path} struck={other.kind === 'deleted'} />
              <LineCounts {...other} />
            </button>
          ))}
        </nav>
      )}
      <div className="flex h-9 shrink-0 items-center gap-3 border-b pr-2 pl-4">
        <FilePath path={file.path} />
        <LineCounts {...file} />
        {file.kind !== 'modified' && (
          <span className="shrink-0 text-sm text-faint">{t(`git.status.${file.kind}`)}</span>
        )}
        <div className="ml-auto flex gap-0.5">
          <DiffLayoutButtons />
          {file.kind !== 'deleted' && (
            <IconButton
              icon={FileCode}
              label={t('editor.openFile')}
              onClick={() => openFile(projectId, { path: file.path })}
            />
          )}
        </div>
      </div>
      {file.text ? (
        <DiffViewer path={file.path} {...file.text} />
      ) : (
        <EmptyState icon={FileDiff} title={t('editor.notText.title')} text={t('editor.notText.text')} />
      )}
    </>
  );
}
