import { type ReactNode, useEffect, useEffectEvent, useRef } from 'react';
import { useMonaco } from '../editor/load-monaco.ts';

/** `text` is only what it starts with. */
export function MarkdownEditor({
  label,
  text,
  onChange,
}: {
  label: string;
  text: string;
  onChange: (text: string) => void;
}): ReactNode {
  const monaco = useMonaco();
  const host = useRef<HTMLDivElement>(null);
  const start = useEffectEvent(() => ({ value: text, ariaLabel: label }));
  const changed = useEffectEvent(onChange);

  useEffect(() => {
    if (!host.current) return;
    const editor = monaco.editor.create(host.current, {
      ...monaco.VIEWER_OPTIONS,
      ...start(),
      language: 'markdown',
      readOnly: false,
      domReadOnly: false,
      renderFinalNewline: 'on',

      unicodeHighlight: { ambiguousCharacters: false },
    });
    editor.onDidChangeModelContent(() => changed(editor.getValue()));
    editor.focus();
    return () => editor.dispose();
  }, [monaco]);

  return <div ref={host} className="min-h-0 flex-1" />;
}
