import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ScanFinding } from '#shared/domain/skill-scan.ts';
import { translator } from '#shared/i18n/translator.ts';
import { useWords } from '../../i18n/words.ts';
import { ExactText } from '../../ui/exact-text.tsx';

const MOST_SHOWN = 300;
/** However many lines one rule has flagged, the first lines of every other rule still show. */
const SHOWN_OF_EACH_RULE = 20;

export function FlaggedLines({ findings }: { findings: ScanFinding[] }): ReactNode {
  const { t, language } = useWords();
  const shown =
    findings.length <= MOST_SHOWN
      ? findings
      : [...Map.groupBy(findings, ({ rule }) => rule).values()].flatMap((same) => same.slice(0, SHOWN_OF_EACH_RULE));
  return (
    <ul aria-label={t('rigor.install.flagged')} className="flex flex-col gap-2">
      {shown.map(({ file, line, rule, excerpt }, index) => (
        <li key={index} className="flex gap-2">
          <TriangleAlert className="mt-0.75 text-warn" />
          <div className="min-w-0 flex-1">
            <div className="flex flex-wrap items-baseline gap-x-2">
              <span className="font-medium">{translator(language)(`scan:${rule}`)}</span>
              <ExactText text={`${file}:${line}`} className="text-faint" />
            </div>
            {excerpt && <ExactText text={excerpt} className="mt-1 rounded-md border bg-canvas px-2 py-1" />}
          </div>
        </li>
      ))}
      {shown.length < findings.length && (
        <li className="text-sm text-faint">{t('rigor.install.more', { count: findings.length - shown.length })}</li>
      )}
    </ul>
  );
}
