import { Circle, CircleCheck, CircleDashed, CircleDot, CircleSlash, CircleX, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { BuildView, JobRef, JobView } from '#shared/domain/jobs.ts';
import type { ProjectView } from '#shared/domain/project.ts';
import { useWords, type Words } from '../../i18n/words.ts';
import { openTab } from '../../layout/navigation.ts';
import type { ResultPart } from '../../layout/tabs.ts';
import { Elapsed } from '../../ui/elapsed.tsx';
import { type Look, StateIcon, WORKING } from '../../ui/state-icon.tsx';

export const JOB_LOOKS: Record<JobView['state'], Look> = {
  idle: { icon: Circle, tone: 'plain' },
  stopped: { icon: Circle, tone: 'plain' },
  queued: { icon: CircleDashed, tone: 'plain' },
  running: WORKING,
  starting: WORKING,
  passed: { icon: CircleCheck, tone: 'good' },
  ready: { icon: CircleDot, tone: 'good' },
  warnings: { icon: TriangleAlert, tone: 'warn' },
  failed: { icon: CircleX, tone: 'bad' },
  blocked: { icon: CircleSlash, tone: 'plain' },
};

export function findJob({ jobs }: ProjectView, { kind, name }: JobRef): JobView | undefined {
  return jobs.find((job) => job.kind === kind && job.name === name);
}

export function buildsOf({ jobs }: ProjectView): BuildView[] {
  return jobs.filter((job) => job.kind === 'build');
}

/** Those that green depends on: no prompt build, and one that runs on demand only once it has run. */
export function decidingBuilds(project: ProjectView): BuildView[] {
  return buildsOf(project).filter(({ manual, state, prompt }) => !prompt && (!manual || state !== 'idle'));
}

/** For places with no room for all of them. */
export function failedFirst(builds: BuildView[]): BuildView[] {
  return builds.toSorted((a, b) => Number(b.state === 'failed') - Number(a.state === 'failed'));
}

export function isPromptBuild(job: JobView): job is BuildView & Required<Pick<BuildView, 'prompt'>> {
  return job.kind === 'build' && job.prompt !== undefined;
}

export function describeState(job: JobView, { t }: Words): string {
  if (isPromptBuild(job) && job.state === 'warnings') return t('jobs.prompt.findings');
  if (isPromptBuild(job) && job.state === 'idle' && job.run && !job.prompt.failure) return t('jobs.prompt.outdated');
  // Beside the time and the output of a run that was stopped or is out of date, “not run” would be untrue.
  if (job.state === 'idle' && job.run) return t(job.kind === 'script' ? 'jobs.state.stopped' : 'jobs.state.unchecked');
  return t(`jobs.state.${job.state}`);
}

export function hasProcess({ state }: JobView): boolean {
  return state === 'running' || state === 'starting' || state === 'ready';
}

export function canStop(job: JobView): boolean {
  return hasProcess(job) || job.state === 'queued';
}

export function openResult(projectId: string, { kind, name }: JobRef, part: ResultPart = 'output'): void {
  openTab(projectId, { kind: 'result', job: { kind, name }, part });
}

export function JobIcon({ job, decorative }: { job: JobView; decorative?: boolean }): ReactNode {
  const words = useWords();
  return <StateIcon look={JOB_LOOKS[job.state]} label={decorative ? undefined : describeState(job, words)} />;
}

/** How long the job has been running, or how long its last run took. */
export function JobTime({ job }: { job: JobView }): ReactNode {
  const { duration } = useWords();
  const { run, state } = job;
  if (!run || (job.kind === 'deploy' && state !== 'starting')) return null;
  if (hasProcess(job)) return <Elapsed key={run.id} since={run.startedAt} />;
  return run.durationMs === undefined ? null : duration(run.durationMs);
}
