import { type ReactNode, useEffect, useRef } from 'react';
import { useMonaco } from './load-monaco.ts';
import type { editor } from './monaco.ts';
import type { Place } from './open-file.ts';

const TINTS = { added: 'bg-good-soft', removed: 'bg-bad-soft' };

interface Props {
  place: Place;
  text: string;
  /** Colours every line, as a diff would. */
  all?: keyof typeof TINTS;
}

export function CodeViewer({ place: { path, line, column }, text, all }: Props): ReactNode {
  const monaco = useMonaco();
  const host = useRef<HTMLDivElement>(null);
  const viewer = useRef<editor.IStandaloneCodeEditor>(null);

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
    const code = viewer.current;
    if (!code) return;
    const view = code.saveViewState();
    code.setValue(text);
    code.restoreViewState(view);
  }, [path, text]);

  // A new text takes the marks with it.
  useEffect(() => {
    const code = viewer.current;
    if (code && all) return markLines(code, 1, text.replace(/\n$/, '').split('\n').length, TINTS[all]);
    if (code && line) return markLines(code, line, line, 'marked-line');
  }, [path, text, all, line]);

  useEffect(() => {
    const code = viewer.current;
    if (!code || !line) return;
    code.setPosition({ lineNumber: line, column: column || 1 });
    code.revealLineInCenter(line, monaco.editor.ScrollType.Immediate);
  }, [monaco, path, line, column]);

  return <div ref={host} className="min-h-0 flex-1" />;
}

/** Returns what takes the mark away. */
function markLines(code: editor.ICodeEditor, first: number, last: number, className: string): () => void {
  const range = { startLineNumber: first, startColumn: 1, endLineNumber: last, endColumn: 1 };
  const mark = code.createDecorationsCollection([{ range, options: { isWholeLine: true, className } }]);
  return () => mark.clear();
}
