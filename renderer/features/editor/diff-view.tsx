import { Columns2, FileCode, FileDiff, Rows2 } from 'lucide-react';
import { type ReactNode, use, useEffect, useRef } from 'react';
import { useQuery } from '../../connection/request.ts';
import { useWords } from '../../i18n/words.ts';
import { useLayout } from '../../layout/layout-store.ts';
import { changeTabs, openTab } from '../../layout/navigation.ts';
import { addTab, type Tab } from '../../layout/tabs.ts';
import { IconButton } from '../../ui/button.tsx';
import { EmptyState, LoadFailure, Loading } from '../../ui/empty-state.tsx';
import { FilePath, LineCounts } from '../../ui/file-path.tsx';
import { useMinWidth } from '../../ui/use-min-width.ts';
import { useProjectId } from '../projects/project-context.tsx';
import { loadMonaco } from './load-monaco.ts';
import type { editor } from './monaco.ts';
import { openFile } from './open-file.ts';

const SIDE_BY_SIDE_FROM = 640;

function DiffViewer({
  path,
  before,
  after,
  inline,
}: {
  path: string;
  before: string;
  after: string;
  inline: boolean;
}): ReactNode {
  const monaco = use(loadMonaco());
  const { t } = useWords();
  const host = useRef<HTMLDivElement>(null);
  const viewer = useRef<editor.IStandaloneDiffEditor>(null);

  useEffect(() => {
    if (!host.current) return;
    const created = monaco.editor.createDiffEditor(host.current, {
      ...monaco.VIEWER_OPTIONS,
      useInlineViewWhenSpaceIsLimited: false,
      ignoreTrimWhitespace: false,
      renderOverviewRuler: false,
      renderMarginRevertIcon: false,
      renderGutterMenu: false,
      // The left side always has this margin, and sides of unequal width would wrap at different words.
      glyphMargin: true,
      lineNumbersMinChars: 3,
      lineDecorationsWidth: 16,
      renderLineHighlight: 'none',
      wordWrap: 'on',
      hideUnchangedRegions: { enabled: true, contextLineCount: 6, minimumLineCount: 8 },
    });
    const language = monaco.languageOf(path);
    const models = {
      original: monaco.editor.createModel(before, language),
      modified: monaco.editor.createModel(after, language),
    };
    const compared = created.createViewModel(models);
    created.setModel(compared);
    viewer.current = created;
    return () => {
      // In this order, a comparison that is still under way is cancelled before its texts go.
      created.setModel(null);
      compared.dispose();
      created.dispose();
      models.original.dispose();
      models.modified.dispose();
    };
  }, [monaco, path, before, after]);

  useEffect(() => {
    const labels: editor.IDiffEditorConstructionOptions = {
      originalAriaLabel: t('editor.before'),
      modifiedAriaLabel: t('editor.after'),
    };
    viewer.current?.updateOptions({ ...labels, renderSideBySide: !inline });
  });

  return <div ref={host} className="min-h-0 flex-1" />;
}

export function DiffView({ tab }: { tab: Extract<Tab, { kind: 'diff' }> }): ReactNode {
  const { t } = useWords();
  const projectId = useProjectId();
  const hasRoom = useMinWidth(SIDE_BY_SIDE_FROM);
  const inline = useLayout((layout) => layout.inlineDiff) || !hasRoom;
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
          {hasRoom && (
            <>
              <IconButton
                icon={Columns2}
                label={t('editor.sideBySide')}
                aria-pressed={!inline}
                onClick={() => useLayout.setState({ inlineDiff: false })}
              />
              <IconButton
                icon={Rows2}
                label={t('editor.inline')}
                aria-pressed={inline}
                onClick={() => useLayout.setState({ inlineDiff: true })}
              />
            </>
          )}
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
        <DiffViewer path={file.path} {...file.text} inline={inline} />
      ) : (
        <EmptyState icon={FileDiff} title={t('editor.notText.title')} text={t('editor.notText.text')} />
      )}
    </>
  );
}
