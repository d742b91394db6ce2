import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { BuildView } from '#shared/domain/jobs.ts';
import { useWords } from '../../i18n/words.ts';
import { toggleSide } from '../../layout/sides.ts';
import { useStrip } from '../../ui/use-strip.ts';
import { useProject, useProjectId } from '../projects/project-context.tsx';
import { buildsOf, decidingBuilds, failedFirst, JobIcon, openResult } from './job-state.tsx';

const CHIP = 'flex h-6 shrink-0 items-center gap-1.5 rounded-md px-1.5 text-sm hover:bg-hover';

function BuildChip({ build }: { build: BuildView }): ReactNode {
  const { t } = useWords();
  const projectId = useProjectId();
  const errors = build.state === 'failed' ? (build.run?.errors ?? 0) : 0;
  return (
    <button
      type="button"
      title={build.name}
      onClick={() => openResult(projectId, build, errors > 0 ? 'error' : 'output')}
      className={CHIP}
    >
      <JobIcon job={build} />
      <span className="max-w-48 truncate">{build.name}</span>
      {errors > 0 && <span className="font-medium text-bad">{t('jobs.errors', { count: errors })}</span>}
    </button>
  );
}

/** Stands beside the agent's word that something is done. */
export function BuildsNow({ most }: { most: number }): ReactNode {
  const { t } = useWords();
  const builds = failedFirst(decidingBuilds(useProject()));
  return (
    <span className="flex min-w-0 flex-wrap items-center gap-x-1 text-sm">
      <span className="mr-1 leading-6 text-faint">{t(builds.length > 0 ? 'feed.buildsNow' : 'feed.noBuilds')}</span>
      {builds.slice(0, most).map((build) => (
        <BuildChip key={build.name} build={build} />
      ))}
      {builds.length > most && (
        <span className="px-1.5 text-faint">{t('feed.moreBuilds', { more: builds.length - most })}</span>
      )}
    </span>
  );
}

/** Keeps the builds in sight while their column is away. */
export function BuildStrip(): ReactNode {
  const { t } = useWords();
  const project = useProject();
  const builds = failedFirst(buildsOf(project));
  const strip = useStrip(builds.map(({ name }) => name).join());
  return (
    <section aria-label={t('jobs.strip')} className="flex h-8 shrink-0 items-center gap-1  border-b bg-panel px-1.5">
      <span className="max-w-32 shrink-0 truncate border-r pr-2.5 pl-1.5 text-sm font-semibold">{project.name}</span>
      {project.config.failures.length > 0 && (
        <button type="button" onClick={() => toggleSide('right')} className={CHIP}>
          <TriangleAlert className="text-warn" />
          {t('jobs.configBroken')}
        </button>
      )}
      <div {...strip}>
        {builds.map((build) => (
          <BuildChip key={build.name} build={build} />
        ))}
      </div>
      {builds.length === 0 && <span className="shrink-0 px-1.5 text-sm text-faint">{t('jobs.noBuilds')}</span>}
    </section>
  );
}
