import {
  CircleAlert,
  CircleCheck,
  CircleStop,
  Dices,
  Equal,
  EyeOff,
  RotateCcw,
  SkipForward,
  TrendingDown,
  TrendingUp,
  Unplug,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { Attempt, Outcome, TaskReport, Verdict } from '#shared/domain/autofix.ts';
import { formatDiagnostic } from '#shared/domain/diagnostics.ts';
import { describeCheat } from '#shared/i18n/describe.ts';
import { request } from '../../connection/request.ts';
import { useWords } from '../../i18n/words.ts';
import { Button } from '../../ui/button.tsx';
import { Badge } from '../../ui/callout.tsx';
import { classes } from '../../ui/classes.ts';
import { type Look, StateIcon } from '../../ui/state-icon.tsx';
import { TONE_SURFACE } from '../../ui/tone.ts';
import { ViewDiffButton } from '../chat/feed/change-cards.tsx';
import { useProject } from '../projects/project-context.tsx';
import { ModelSettingsButton } from '../settings/model-settings-button.tsx';

const VERDICTS: Record<Verdict, Look> = {
  fixed: { icon: CircleCheck, tone: 'good' },
  progress: { icon: TrendingUp, tone: 'accent' },
  unchanged: { icon: Equal, tone: 'plain' },
  regressed: { icon: TrendingDown, tone: 'bad' },
  suspect: { icon: EyeOff, tone: 'warn' },
};

const OUTCOMES: Record<Outcome, Look> = {
  fixed: { icon: CircleCheck, tone: 'good' },
  stuck: { icon: CircleAlert, tone: 'warn' },
  flaky: { icon: Dices, tone: 'warn' },
  environment: { icon: Unplug, tone: 'warn' },
  cancelled: { icon: CircleStop, tone: 'plain' },
  skipped: { icon: SkipForward, tone: 'plain' },
};

/** The builds' judgement of one attempt: a rule across the feed that closes it. */
export function AttemptVerdict({ build, attempt }: { build: string; attempt: Attempt }): ReactNode {
  const { t, language } = useWords();
  const { number, by, verdict, left, total, added, cheats } = attempt;
  const title = t(by === 'fixer' ? 'autofix.fixerAttempt' : 'autofix.attempt', { number });
  return (
    <section aria-label={title} className="my-1.5">
      <div className="flex items-center gap-2.5 text-sm">
        <span className="shrink-0 font-semibold">{title}</span>
        <Badge {...VERDICTS[verdict]}>{t(`autofix.verdict.${verdict}`)}</Badge>
        <span className="h-px min-w-2 flex-1 bg-line-strong" />
        {verdict !== 'suspect' && (
          <span className="truncate text-muted tabular-nums">{t('autofix.left', { build, left, total })}</span>
        )}
      </div>
      {cheats.map(({ excerpt, ...cheat }, index) => (
        <p key={index} className="mt-1.5 text-muted wrap-anywhere">
          {describeCheat(cheat, language)}
          {excerpt && <code className="mt-1 block font-mono text-sm text-ink">{excerpt}</code>}
        </p>
      ))}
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

function Timeline({ attempts }: { attempts: Attempt[] }): ReactNode {
  const { t } = useWords();
  return (
    <ol aria-label={t('autofix.attempts')} className="mt-2 flex flex-wrap gap-y-1.5">
      {attempts.map(({ number, verdict }, index) => (
        <li key={index} className="flex items-center not-last:after:h-px not-last:after:w-3 not-last:after:bg-faint/50">
          <span className="flex h-5.5 items-center gap-1.5 rounded-full border bg-canvas px-2 text-xs font-medium">
            <span className="text-faint tabular-nums">{number}</span>
            <StateIcon look={VERDICTS[verdict]} className="size-3" />
            {t(`autofix.verdict.${verdict}`)}
          </span>
        </li>
      ))}
    </ol>
  );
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
    autofix: { status },
  } = useProject();
  const { build, outcome, reason, attempts, kept } = report;
  const look = OUTCOMES[outcome];
  const title = t(`autofix.outcome.${outcome}`, { build });
  const needsYou =
    isLast &&
    status.kind === 'needsYou' &&
    status.builds.some((note) => note.build === build && note.chatId === chatId);
  const changedFiles = attempts.some(({ changes }) => changes.files.length > 0);
  const files = kept.length > 0 ? (outcome === 'fixed' ? 'fixed' : 'best') : changedFiles ? 'none' : undefined;
  return (
    <section
      aria-label={title}
      className={classes('flex gap-2.5 rounded-lg border px-3 py-2.5', TONE_SURFACE[look.tone])}
    >
      <StateIcon look={look} className="mt-0.5 size-4" />
      <div className="flex min-w-0 flex-1 flex-wrap items-start gap-x-3 gap-y-2">
        <div className="min-w-0 flex-1 basis-80">
          <p className="font-semibold wrap-anywhere">{title}</p>
          <p className="text-muted wrap-anywhere">
            {reason && failure(reason)} {files && t(`autofix.kept.${files}`)}
          </p>
          {attempts.length > 1 && <Timeline attempts={attempts} />}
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
    </section>
  );
}
