import { Tabs } from '@base-ui/react/tabs';
import { CircleStop, Play, SquareTerminal, TextWrap } from 'lucide-react';
import { type ReactNode, Suspense } from 'react';
import type { JobView } from '#shared/domain/jobs.ts';
import { useWords } from '../../i18n/words.ts';
import { useLayout } from '../../layout/layout-store.ts';
import { closeTab } from '../../layout/navigation.ts';
import type { ResultPart, Tab } from '../../layout/tabs.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { classes } from '../../ui/classes.ts';
import { EmptyState, Loading } from '../../ui/empty-state.tsx';
import { useProject } from '../projects/project-context.tsx';
import { JobOutput } from './job-output.tsx';
import { DeployLink, useJobToggle } from './job-row.tsx';
import { describeState, findJob, isPromptBuild, JobIcon, JobTime, openResult } from './job-state.tsx';
import { ProblemList } from './problem-list.tsx';
import { PromptOutput } from './prompt-output.tsx';

const PARTS = ['output', 'error', 'warning'] as const;

function Header({ job }: { job: JobView }): ReactNode {
  const words = useWords();
  const { t } = words;
  const { verb, disabled, toggle } = useJobToggle(job);
  const tests = job.run?.tests;
  return (
    <div className="flex items-start gap-3 px-4 pt-3 pb-1">
      <div className="min-w-0 flex-1">
        <div className="flex flex-wrap items-center gap-x-2">
          <JobIcon job={job} decorative />
          <h2 className="truncate text-lg font-semibold">{job.name}</h2>
          <span className="text-muted">{describeState(job, words)}</span>
          <span className="text-faint tabular-nums">
            <JobTime job={job} />
          </span>
          {job.kind === 'deploy' && <DeployLink job={job} />}
        </div>
        <p
          title={job.command}
          className={classes('mt-0.5 truncate text-sm text-faint', !isPromptBuild(job) && 'font-mono')}
        >
          {isPromptBuild(job) ? t('jobs.prompt.name') : job.command}
        </p>
        {tests && <p className="mt-0.5 text-sm text-muted">{t('jobs.tests', { ...tests })}</p>}
      </div>
      <Button icon={verb === 'stop' ? CircleStop : Play} disabled={disabled} onClick={toggle}>
        {t(`jobs.${verb}`)}
      </Button>
    </div>
  );
}

function NotRun({ job }: { job: JobView }): ReactNode {
  const { t } = useWords();
  const blocked = job.kind === 'build' && job.state === 'blocked';
  const text = blocked ? t('jobs.blockedBy', { needs: job.needs.join(', ') }) : t('jobs.notRun.text');
  return <EmptyState icon={SquareTerminal} title={t('jobs.notRun.title')} text={text} />;
}

export function ResultView({ tab }: { tab: Extract<Tab, { kind: 'result' }> }): ReactNode {
  const { t, language } = useWords();
  const project = useProject();
  const wrap = useLayout((layout) => layout.wrapOutput);
  const job = findJob(project, tab.job);
  if (!job) {
    return (
      <EmptyState icon={SquareTerminal} title={tab.job.name} text={t('jobs.gone')}>
        <Button onClick={() => closeTab(project.id, tab)}>{t('common.closeTab')}</Button>
      </EmptyState>
    );
  }
  const { run } = job;
  const counts = { output: 0, error: run?.errors ?? 0, warning: run?.warnings ?? 0 };
  return (
    <Tabs.Root
      value={tab.part}
      onValueChange={(part: ResultPart) => openResult(project.id, job, part)}
      className="flex min-h-0 flex-1 flex-col"
    >
      <Header job={job} />
      <div className="flex shrink-0 items-center justify-between border-b pr-4 pl-2">
        <Tabs.List aria-label={t('jobs.result')} className="flex">
          {PARTS.map((part) => (
            <Tabs.Tab
              key={part}
              value={part}
              className="relative flex h-9 items-center gap-1.5 rounded-md px-2 font-medium text-muted after:absolute after:inset-x-2 after:-bottom-px after:h-0.5 hover:text-ink aria-selected:text-ink aria-selected:after:bg-accent"
            >
              {t(`jobs.part.${part}`)}{' '}
              {counts[part] > 0 && (
                <span
                  className={classes(
                    'min-w-4.5 rounded-full px-1.5 text-xs tabular-nums',
                    part === 'error' ? 'bg-bad-soft text-bad' : 'bg-warn-soft text-warn',
                  )}
                >
                  {counts[part].toLocaleString(language)}
                </span>
              )}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        {run && tab.part === 'output' && !isPromptBuild(job) && (
          <IconButton
            icon={TextWrap}
            label={t('jobs.wrap')}
            aria-pressed={wrap}
            onClick={() => useLayout.setState({ wrapOutput: !wrap })}
          />
        )}
      </div>
      <Tabs.Panel key={tab.part} value={tab.part} tabIndex={-1} className="flex min-h-0 flex-1 flex-col outline-none">
        <Suspense fallback={<Loading />}>
          {isPromptBuild(job) && (tab.part === 'output' || !run) ? (
            <PromptOutput job={job} />
          ) : !run ? (
            <NotRun job={job} />
          ) : tab.part === 'output' ? (
            <JobOutput job={job} wrap={wrap} />
          ) : (
            <ProblemList key={run.id} job={job} run={run} severity={tab.part} />
          )}
        </Suspense>
      </Tabs.Panel>
    </Tabs.Root>
  );
}
