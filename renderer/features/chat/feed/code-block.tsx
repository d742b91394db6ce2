import { Check, ChevronRight, Copy } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { messageOf } from '#shared/domain/failure.ts';
import { useWords } from '../../../i18n/words.ts';
import { IconButton } from '../../../ui/button.tsx';
import { classes } from '../../../ui/classes.ts';
import { showFailure } from '../../../ui/toasts.tsx';
import { useHighlightedLines } from '../../editor/highlighted.tsx';

/** How source is quoted to a model: `12 | text`. */
const LINE_NUMBER = /^(\d+) \|(?: |$)/;

export function Chevron({ open }: { open: boolean }): ReactNode {
  return <ChevronRight className={classes('size-3 text-faint transition-transform', open && 'rotate-90')} />;
}

export function CopyButton({ text }: { text: string }): ReactNode {
  const { t } = useWords();
  const [copied, setCopied] = useState(false);
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(true);
    } catch (error) {
      showFailure({ code: 'unexpected', params: { detail: messageOf(error) } });
    }
  }
  return (
    <IconButton
      icon={copied ? Check : Copy}
      label={t(copied ? 'common.copied' : 'common.copy')}
      onClick={copy}
      onBlur={() => setCopied(false)}
      className="on-row-hover"
    />
  );
}

export function Code({
  code,
  language = '',
  wrap,
  className,
}: {
  code: string;
  language?: string;
  wrap?: boolean;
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
    </pre>
  );
}

export function CodeBlock({ code, language }: { code: string; language?: string }): ReactNode {
  return (
    <div className="group relative rounded-lg border bg-inset">
      <Code code={code} language={language} className="rounded-lg" />
      <div className="absolute top-1.5 right-1.5">
        <CopyButton text={code} />
      </div>
    </div>
  );
}
