import type { ReactNode } from 'react';
import type { Attempt, TaskReport } from '#shared/domain/autofix.ts';
import { useWords, type Words } from '../../i18n/words.ts';
import { openTab } from '../../layout/navigation.ts';
import { baseName } from '../../ui/base-name.ts';
import { classes } from '../../ui/classes.ts';
import { StateIcon } from '../../ui/state-icon.tsx';
import { useProject } from '../projects/project-context.tsx';
import { AcceptButton } from './accept-button.tsx';
import { VERDICTS } from './looks.ts';

const NAMED_FILES = 3;

/** What the builds made of an attempt, in a few words. */
function measureOf({ verdict, left, total, added }: Attempt, { t }: Words): string {
  if (verdict === 'suspect') return t('autofix.measure.silenced');
  if (verdict === 'regressed' && added.length > 0) {
    return t('autofix.measure.broke', { builds: [...new Set(added.map(({ build }) => build))].join(', ') });
  }
  return t('autofix.measure.left', { left, total });
}

function Row({ attempt, kept }: { attempt: Attempt; kept: boolean }): ReactNode {
  const words = useWords();
  const { t } = words;
  const { id: projectId, autofix } = useProject();
  const { number, by, verdict, changes } = attempt;
  const names = changes.files.map(({ path }) => baseName(path));
  const more = names.length > NAMED_FILES ? ` +${names.length - NAMED_FILES}` : '';
  const fate = autofix.suspects?.[changes.id] === 'accepted' ? 'accepted' : kept ? 'kept' : 'undone';
  return (
    <li className="col-span-full grid grid-cols-subgrid items-center px-2.5 py-1 not-last:border-b">
      <span className="text-faint tabular-nums">{number}</span>
      <span className="flex items-center gap-1.5 font-medium whitespace-nowrap">
        <StateIcon look={VERDICTS[verdict]} />
        {t(`autofix.verdict.${verdict}`)}
      </span>
      <span className="flex min-w-0 flex-wrap items-center gap-x-3 gap-y-0.5 text-muted @max-lg:col-[2/-1] @max-lg:row-2 @max-lg:pb-0.5">
        <span className="truncate">{measureOf(attempt, words)}</span>
        {by === 'fixer' && <span className="text-faint">{t('autofix.fixerAttempt')}</span>}
        {names.length === 0 ? (
          <span className="text-faint">{t('autofix.noChange')}</span>
        ) : (
          <button
            type="button"
            onClick={() => openTab(projectId, { kind: 'diff', changeSets: [changes.id] })}
            className="truncate rounded-sm text-accent-ink outline-offset-1 hover:underline"
          >
            {names.slice(0, NAMED_FILES).join(', ') + more}
          </button>
        )}
        <AcceptButton changeSet={changes.id} />
      </span>
      <span className={classes('-col-end-1 text-right', fate === 'undone' ? 'text-faint' : 'font-medium')}>
        {names.length > 0 && t(`autofix.fate.${fate}`)}
      </span>
    </li>
  );
}

/** A row for each attempt: what the builds said, what was tried, and whether it stayed. */
export function Timeline({ report: { attempts, kept } }: { report: TaskReport }): ReactNode {
  const { t } = useWords();
  return (
    <ol
      aria-label={t('autofix.attempts')}
      className="mt-2.5 grid grid-cols-[auto_auto_minmax(0,1fr)_auto] gap-x-3 rounded-md border bg-canvas text-sm"
    >
      {attempts.map((attempt) => (
        <Row key={attempt.number} attempt={attempt} kept={kept.includes(attempt.changes.id)} />
      ))}
    </ol>
  );
}
