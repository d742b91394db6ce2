import { Columns2, Rows2 } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useRef } from 'react';
import { createPortal } from 'react-dom';
import { useWords } from '../../i18n/words.ts';
import { useLayout } from '../../layout/layout-store.ts';
import { IconButton } from '../../ui/button.tsx';
import { useMinWidth } from '../../ui/use-min-width.ts';
import { CodeViewer } from './code-viewer.tsx';
import { useMonaco } from './load-monaco.ts';
import type { editor } from './monaco.ts';

const SIDE_BY_SIDE_FROM = 640;
const BAR_HEIGHT = 32;
const SCROLLBAR_WIDTH = 14;

const DIFF_OPTIONS: editor.IDiffEditorConstructionOptions = {
  useInlineViewWhenSpaceIsLimited: false,
  ignoreTrimWhitespace: false,
  renderOverviewRuler: false,
  renderMarginRevertIcon: false,
  renderGutterMenu: false,
  // The left side always has this margin, and sides of unequal width would wrap at different words.
  glyphMargin: true,
  lineNumbersMinChars: 4,
  lineDecorationsWidth: 16,
  renderLineHighlight: 'none',

  hideUnchangedRegions: { enabled: true, contextLineCount: 6, minimumLineCount: 8 },
};

/** A row of controls between the lines of the newer text. */
export interface DiffBar {
  /** How many lines come before it. */
  afterLine: number;
  content: ReactNode;
}

/** A view zone makes the room. It is hidden from screen readers and takes no clicks, so the bar floats over it. */
function mountBar(code: editor.ICodeEditor, node: HTMLElement, afterLine: number): void {
  Object.assign(node.style, { position: 'absolute', left: '0', right: `${SCROLLBAR_WIDTH}px`, top: '-100vh' });
  node.style.height = `${BAR_HEIGHT}px`;
  code.addOverlayWidget({ getId: () => `bar.${afterLine}`, getDomNode: () => node, getPosition: () => null });
  code.changeViewZones((zones) => {
    zones.addZone({
      afterLineNumber: afterLine,
      // Above the removed lines, which the inline view puts in a zone at the same place.
      ordinal: 0,
      heightInPx: BAR_HEIGHT,
      domNode: document.createElement('div'),
      onDomNodeTop(top) {
        node.style.top = `${top}px`;
      },
    });
  });
  const reveal = (): void => {
    if (node.querySelector(':focus-visible')) code.revealLineInCenter(afterLine + 1);
  };
  node.addEventListener('focusin', reveal);
  code.onDidDispose(() => node.removeEventListener('focusin', reveal));
}

function useInlineDiff(): { inline: boolean; hasRoom: boolean } {
  const hasRoom = useMinWidth(SIDE_BY_SIDE_FROM);
  return { inline: useLayout((layout) => layout.inlineDiff) || !hasRoom, hasRoom };
}

export function DiffLayoutButtons(): ReactNode {
  const { t } = useWords();
  const { inline, hasRoom } = useInlineDiff();
  if (!hasRoom) return null;
  return (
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
  );
}

interface Props {
  path: string;
  before: string;
  after: string;
  bars?: DiffBar[];
}

export function DiffViewer(props: Props): ReactNode {
  const { path, before, after } = props;
  // Monaco takes an empty text for one empty line, and would show that as removed or added.
  if (before === '' && after !== '') return <CodeViewer place={{ path }} text={after} all="added" />;
  if (after === '' && before !== '') return <CodeViewer place={{ path }} text={before} all="removed" />;
  return <TwoSides {...props} />;
}

/** It keeps its place when the same file comes with new text. */
function TwoSides({ path, before, after, bars = [] }: Props): ReactNode {
  const monaco = useMonaco();
  const { t, language: labelLanguage } = useWords();
  const { inline } = useInlineDiff();
  const host = useRef<HTMLDivElement>(null);
  const viewer = useRef<editor.IStandaloneDiffEditor>(null);
  const place = useRef<{ path: string; scrollTop: number }>(null);
  const barLines = bars.map(({ afterLine }) => afterLine).join();
  const barNodes = useMemo(
    () => (barLines.match(/\d+/g) ?? []).map((line) => ({ line: Number(line), node: document.createElement('div') })),
    [barLines],
  );

  useEffect(() => {
    if (!host.current) return;
    const created = monaco.editor.createDiffEditor(host.current, { ...monaco.VIEWER_OPTIONS, ...DIFF_OPTIONS });
    const language = monaco.languageOf(path);
    const models = {
      original: monaco.editor.createModel(before, language),
      modified: monaco.editor.createModel(after, language),
    };
    const compared = created.createViewModel(models);
    created.setModel(compared);
    viewer.current = created;
    const code = created.getModifiedEditor();
    for (const { line, node } of barNodes) mountBar(code, node, line);
    let isCompared = false;
    created.onDidUpdateDiff(() => {
      if (isCompared) return;
      isCompared = true;
      // Only now are the unchanged lines folded away.
      queueMicrotask(() => code.setScrollTop(place.current?.path === path ? place.current.scrollTop : 0));
    });
    return () => {
      if (isCompared) place.current = { path, scrollTop: code.getScrollTop() };
      // In this order, a comparison that is still under way is cancelled before its texts go.
      created.setModel(null);
      compared.dispose();
      created.dispose();
      models.original.dispose();
      models.modified.dispose();
    };
  }, [monaco, path, before, after, barNodes, labelLanguage]);

  useEffect(() => {
    const labels: editor.IDiffEditorConstructionOptions = {
      originalAriaLabel: t('editor.before'),
      modifiedAriaLabel: t('editor.after'),
    };
    viewer.current?.updateOptions({ ...labels, renderSideBySide: !inline });
  });

  return (
    <>
      <div ref={host} className="min-h-0 flex-1 [&_.diff-hidden-lines]:font-sans" />
      {barNodes.map(({ line, node }, index) => createPortal(bars[index]?.content, node, line))}
    </>
  );
}
