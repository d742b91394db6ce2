import { type ReactNode, useEffect, useState } from 'react';
import { loadMonaco } from './load-monaco.ts';
import type { Span } from './monaco.ts';

const LONGEST_HIGHLIGHTED = 40_000;

/** The lines of `text`. Each is plain until its colours have come, and stays so if they never do. */
export function useHighlightedLines(text: string, languageHint: string): ReactNode[] {
  const [coloured, setColoured] = useState<{ lines: string[]; spans: Span[][] }>();

  useEffect(() => {
    if (!languageHint || text.length > LONGEST_HIGHLIGHTED) return;
    let wanted = true;
    const lines = text.split(/\r?\n/);
    loadMonaco()
      .then((monaco) => (wanted ? monaco.highlight(lines, languageHint) : []))
      .then(
        (spans) => wanted && setColoured({ lines, spans }),
        () => undefined,
      );
    return () => {
      wanted = false;
    };
  }, [text, languageHint]);

  return text.split(/\r?\n/).map((line, row) =>
    coloured?.lines[row] === line
      ? coloured.spans[row]?.map(({ text: piece, color }, index) => (
          <span key={index} style={{ color }}>
            {piece}
          </span>
        ))
      : line,
  );
}
