import { memo, type ReactNode } from 'react';
import { classes } from '../../../ui/classes.ts';
import { CopyButton } from '../../../ui/copy-button.tsx';
import { useHighlightedLines } from '../../editor/highlighted.tsx';

/** How source is quoted to a model: `12 | text`. */
const LINE_NUMBER = /^(\d+) \|(?: |$)/;
/** Code that is still streaming is coloured anew with every piece, so only this much of it is. */
const LONGEST_COLOURED_LIVE = 3000;

export function Code({
  code,
  language = '',
  wrap,
  tail,
  className,
}: {
  code: string;
  language?: string;
  wrap?: boolean;
  /** Follows the code, with no colours. */
  tail?: string;
  className?: string;
}): ReactNode {
  const numbers = language ? code.split(/\r?\n/).map((line) => LINE_NUMBER.exec(line)?.[1]) : [];
  const isExcerpt = numbers[0] !== undefined;
  const lines = useHighlightedLines(isExcerpt ? code.replace(new RegExp(LINE_NUMBER, 'gm'), '') : code, language);
  return (
    <pre
      tabIndex={0}
      className={classes('overflow-auto px-3 py-2 text-sm/5', wrap && 'whitespace-pre-wrap wrap-anywhere', className)}
    >
      {language ? (
        lines.map((line, row) => (
          <span key={row}>
            {row > 0 && '\n'}
            {isExcerpt && (
              <span className="mr-4 inline-block min-w-[3ch] text-right text-faint select-none">{numbers[row]}</span>
            )}
            {line}
          </span>
        ))
      ) : (
        <span>{code}</span>
      )}
      {tail}
    </pre>
  );
}

interface BlockProps {
  code: string;
  language?: string;
  growing?: boolean;
}

export const CodeBlock = memo(function CodeBlock({ code, language, growing }: BlockProps): ReactNode {
  const cut = growing ? code.indexOf('\n', LONGEST_COLOURED_LIVE) : -1;
  const head = cut < 0 ? code : code.slice(0, cut);
  return (
    <div className="group relative rounded-lg border bg-inset">
      <Code code={head} tail={code.slice(head.length)} language={language} className="rounded-lg" />
      <div className="absolute top-1.5 right-1.5">
        <CopyButton text={code} />
      </div>
    </div>
  );
});
