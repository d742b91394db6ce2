import { ExternalLink, RefreshCw } from 'lucide-react';
import { type ReactNode, use, useEffect, useRef } from 'react';
import { useSnapshot } from '../../connection/engine.ts';
import { useQuery } from '../../connection/request.ts';
import { useWords } from '../../i18n/words.ts';
import { openSettings } from '../../layout/overlays.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { LoadFailure, Loading } from '../../ui/empty-state.tsx';
import { FilePath } from '../../ui/file-path.tsx';
import { useProject } from '../projects/project-context.tsx';
import { loadMonaco } from './load-monaco.ts';
import type { editor } from './monaco.ts';
import { openInEditor, type Place } from './open-file.ts';

function CodeViewer({ place, text }: { place: Place; text: string }): ReactNode {
  const monaco = use(loadMonaco());
  const host = useRef<HTMLDivElement>(null);
  const viewer = useRef<editor.IStandaloneCodeEditor>(null);
  const { path, line, column } = place;

  useEffect(() => {
    if (!host.current) return;
    const created = monaco.editor.create(host.current, {
      ...monaco.VIEWER_OPTIONS,
      language: monaco.languageOf(path),
      ariaLabel: path,
    });
    viewer.current = created;
    return () => created.dispose();
  }, [monaco, path]);

  useEffect(() => {
    const view = viewer.current?.saveViewState() ?? null;
    viewer.current?.setValue(text);
    viewer.current?.restoreViewState(view);
  }, [text]);

  useEffect(() => {
    if (!viewer.current || !line) return;
    const range = { startLineNumber: line, startColumn: 1, endLineNumber: line, endColumn: 1 };
    const mark = viewer.current.createDecorationsCollection([
      { range, options: { isWholeLine: true, className: 'marked-line' } },
    ]);
    viewer.current.setPosition({ lineNumber: line, column: column || 1 });
    viewer.current.revealLineInCenter(line, monaco.editor.ScrollType.Immediate);
    return () => mark.clear();
  }, [monaco, line, column]);

  return <div ref={host} className="min-h-0 flex-1" />;
}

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
