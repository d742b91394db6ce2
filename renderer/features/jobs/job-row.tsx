import { ExternalLink, FlaskConical, Play, ScanSearch, Square, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { DeployView, JobView, RunView } from '#shared/domain/jobs.ts';
import { openLink, request } from '../../connection/request.ts';
import { useWords } from '../../i18n/words.ts';
import { IconButton } from '../../ui/button.tsx';
import { classes } from '../../ui/classes.ts';
import { StateIcon } from '../../ui/state-icon.tsx';
import { useProject, useProjectId } from '../projects/project-context.tsx';
import { canStop, isPromptBuild, JobIcon, JobTime, openResult } from './job-state.tsx';

const KEPT_END = 13;
const NEVER_SPLIT = 18;
const COUNT = 'flex h-6 shrink-0 items-center gap-1 rounded-md px-1 text-sm tabular-nums hover:bg-hover';

function Counts({ job, run: { errors, warnings, tests } }: { job: JobView; run: RunView }): ReactNode {
  const { t, language } = useWords();
  const projectId = useProjectId();
  const warningsLabel = t('jobs.warnings', { count: warnings });
  const testsLabel = tests && t('jobs.tests', { ...tests });
  return (
    <>
      {errors > 0 && (
        <button
          type="button"
          onClick={() => openResult(projectId, job, 'error')}
          className={classes(COUNT, 'font-medium text-bad')}
        >
          {t('jobs.errors', { count: errors })}
        </button>
      )}
      {warnings > 0 && (
        <button
          type="button"
          aria-label={warningsLabel}
          title={warningsLabel}
          onClick={() => openResult(projectId, job, 'warning')}
          className={classes(COUNT, 'font-medium text-warn')}
        >
          <TriangleAlert className="size-3" />
          {warnings.toLocaleString(language)}
        </button>
      )}
      {tests && (
        <button
          type="button"
          aria-label={testsLabel}
          title={testsLabel}
          onClick={() => openResult(projectId, job, tests.failed > 0 ? 'error' : 'output')}
          className={classes(COUNT, 'text-faint')}
        >
          <FlaskConical className="size-3" />
          {tests.failed > 0 ? `${tests.passed}/${tests.passed + tests.failed}` : tests.passed}
        </button>
      )}
    </>
  );
}

export function DeployLink({ job: { url, state } }: { job: DeployView }): ReactNode {
  const { t } = useWords();
  const address = url && state === 'ready' ? URL.parse(url) : null;
  return (
    address && (
      <button
        type="button"
        aria-label={t('jobs.openLink', { url: address.href })}
        title={address.href}
        onClick={() => openLink(address.href)}
        className={classes(COUNT, 'text-accent-ink')}
      >
        <span className="max-w-32 truncate">{address.port ? `:${address.port}` : address.host}</span>
        <ExternalLink className="size-3" />
      </button>
    )
  );
}

/** Runs the job, or stops it if it is under way. */
export function useJobToggle(job: JobView): {
  verb: 'run' | 'start' | 'stop';
  disabled: boolean;
  toggle: () => unknown;
} {
  const { id: projectId, trust } = useProject();
  const { kind, name } = job;
  const stops = canStop(job);
  const unconfirmed = !trust.trusted || trust.pending.some((command) => command.kind === kind && command.name === name);
  return {
    verb: stops ? 'stop' : kind === 'deploy' ? 'start' : 'run',
    disabled: unconfirmed && !stops,
    toggle: () => void request(stops ? 'job.stop' : 'job.run', { projectId, kind, name }),
  };
}

/** The names of a workspace's builds differ near their ends, so a long one is cut in the middle. */
function JobName({ name }: { name: string }): ReactNode {
  const characters = Array.from(name);
  if (characters.length <= NEVER_SPLIT) return <span className="truncate">{name}</span>;
  return (
    <span className="flex min-w-0 overflow-hidden whitespace-pre">
      <span className="shrink-9999 overflow-hidden text-ellipsis">{characters.slice(0, -KEPT_END).join('')}</span>
      <span className="overflow-hidden text-ellipsis">{characters.slice(-KEPT_END).join('')}</span>
    </span>
  );
}

export function JobRow({ job, children }: { job: JobView; children?: ReactNode }): ReactNode {
  const { t } = useWords();
  const projectId = useProjectId();
  const { verb, disabled, toggle } = useJobToggle(job);
  const { name, state, run } = job;
  // What an earlier run found says nothing about a build that is waiting.
  const waits = state === 'blocked' || state === 'queued';
  const onDemand = job.kind === 'build' && job.manual && state === 'idle';
  return (
    <li aria-label={name}>
      <div className="flex h-7.5 items-center rounded-md pr-1 hover:bg-hover">
        <button
          type="button"
          title={`${name}\n${job.command}`}
          onClick={() => openResult(projectId, job)}
          className="flex h-full min-w-16 flex-1 items-center gap-2 rounded-md px-2 text-left"
        >
          <JobIcon job={job} />
          <JobName name={name} />
          {isPromptBuild(job) && (
            <StateIcon look={{ icon: ScanSearch, tone: 'plain' }} label={t('jobs.prompt.name')} className="size-3" />
          )}
        </button>
        {run && !waits && <Counts job={job} run={run} />}
        {job.kind === 'deploy' && <DeployLink job={job} />}
        <span className="min-w-10 shrink-0 px-1 text-right text-sm text-faint tabular-nums empty:hidden">
          {waits ? t(`jobs.state.${state}`) : onDemand ? t('jobs.onDemand') : <JobTime job={job} />}
        </span>
        <IconButton
          icon={verb === 'stop' ? Square : Play}
          label={t(`jobs.named.${verb}`, { name })}
          disabled={disabled}
          onClick={toggle}
          className={verb === 'stop' ? '*:size-2.5 *:fill-current' : '*:size-3'}
        />
      </div>
      {children}
    </li>
  );
}
