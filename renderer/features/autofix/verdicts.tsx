import { Check, RotateCcw } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Attempt, TaskReport } from '#shared/domain/autofix.ts';
import { formatDiagnostic } from '#shared/domain/diagnostics.ts';
import { request } from '../../connection/request.ts';
import { useWords } from '../../i18n/words.ts';
import { Button } from '../../ui/button.tsx';
import { Badge } from '../../ui/callout.tsx';
import { classes } from '../../ui/classes.ts';
import { StateIcon } from '../../ui/state-icon.tsx';
import { TONE_SURFACE } from '../../ui/tone.ts';
import { ViewDiffButton } from '../chat/feed/change-cards.tsx';
import { useProject } from '../projects/project-context.tsx';
import { ModelSettingsButton } from '../settings/model-settings-button.tsx';
import { AcceptButton } from './accept-button.tsx';
import { OUTCOMES, VERDICTS } from './looks.ts';
import { Timeline } from './timeline.tsx';
import { CheatList } from './turn-cheats.tsx';

/** The builds' judgement of one attempt: a rule across the feed that closes it. */
export function AttemptVerdict({ build, attempt }: { build: string; attempt: Attempt }): ReactNode {
  const { t } = useWords();
  const { number, by, verdict, left, total, added, cheats, changes } = attempt;
  const accepted = useProject().autofix.suspects?.[changes.id] === 'accepted';
  const title = t(by === 'fixer' ? 'autofix.fixerAttempt' : 'autofix.attempt', { number });
  return (
    <section aria-label={title} className="my-1.5">
      <div className="flex min-h-6 items-center gap-2.5 text-sm">
        <span className="shrink-0 font-semibold">{title}</span>
        <Badge {...VERDICTS[verdict]}>{t(`autofix.verdict.${verdict}`)}</Badge>
        <span className="h-px min-w-2 flex-1 bg-line-strong" />
        {verdict !== 'suspect' && (
          <span className="truncate text-muted tabular-nums">{t('autofix.left', { build, left, total })}</span>
        )}
        {accepted && (
          <Badge tone="plain" icon={Check}>
            {t('autofix.fate.accepted')}
          </Badge>
        )}
        <AcceptButton changeSet={changes.id} />
      </div>
      {cheats.length > 0 && (
        <div className="mt-2 rounded-lg border bg-inset px-3 py-1">
          <CheatList cheats={cheats} changeSet={changes.id} />
        </div>
      )}
      {added.length > 0 && (
        <div className="mt-2 rounded-lg border bg-inset px-3 py-2 text-sm">
          <p className="font-medium text-muted">{t('autofix.added')}</p>
          {added.map((problem, index) => (
            <p key={index} className="mt-1 line-clamp-3 font-mono whitespace-pre-wrap wrap-anywhere">
              <span className="text-faint">{problem.build}</span> {formatDiagnostic(problem)}
            </p>
          ))}
        </div>
      )}
    </section>
  );
}

function whatStayed({
  outcome,
  attempts,
  kept,
  findings,
}: TaskReport): 'fixed' | 'findings' | 'best' | 'none' | undefined {
  if (kept.length > 0) return outcome !== 'fixed' ? 'best' : findings ? 'findings' : 'fixed';
  return attempts.some(({ changes }) => changes.files.length > 0) ? 'none' : undefined;
}

export function TaskEnding({
  report,
  chatId,
  isLast,
}: {
  report: TaskReport;
  chatId: string;
  isLast: boolean;
}): ReactNode {
  const { t, failure } = useWords();
  const {
    id: projectId,
    autofix: { status, suspects },
  } = useProject();
  const { build, outcome, reason, attempts, kept } = report;
  const title = t(`autofix.outcome.${outcome}`, { build });
  const needsYou =
    isLast &&
    status.kind === 'needsYou' &&
    status.builds.some((note) => note.build === build && note.chatId === chatId);
  const accepted = attempts.some(({ changes }) => suspects?.[changes.id] === 'accepted');
  // What the user has settled no longer asks for attention.
  const look = accepted ? { ...OUTCOMES[outcome], tone: 'plain' as const } : OUTCOMES[outcome];
  const stayed = accepted ? undefined : whatStayed(report);
  return (
    <section
      aria-label={title}
      className={classes('@container rounded-lg border px-3 py-2.5', TONE_SURFACE[look.tone])}
    >
      <div className="flex gap-2.5">
        <StateIcon look={look} className="mt-0.5 size-4" />
        <div className="flex min-w-0 flex-1 flex-wrap items-start gap-x-3 gap-y-2">
          <div className="min-w-0 flex-1 basis-80">
            <p className="font-semibold wrap-anywhere">{title}</p>
            <p className="text-muted wrap-anywhere">
              {reason && failure(reason)} {stayed && t(`autofix.kept.${stayed}`)}
            </p>
          </div>
          <div className="flex flex-wrap gap-1.5 empty:hidden">
            {kept.length > 0 && <ViewDiffButton variant="secondary" changeSets={kept} />}
            {reason && isLast && <ModelSettingsButton after={reason} />}
            {needsYou && (
              <Button size="sm" icon={RotateCcw} onClick={() => request('autofix.retry', { projectId, build })}>
                {t('common.retry')}
              </Button>
            )}
          </div>
        </div>
      </div>
      {(attempts.length > 1 || attempts[0]?.verdict === 'suspect') && <Timeline report={report} />}
    </section>
  );
}
