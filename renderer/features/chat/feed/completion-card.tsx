import { Flag, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { isRed } from '#shared/domain/jobs.ts';
import { useWords } from '../../../i18n/words.ts';
import { classes } from '../../../ui/classes.ts';
import { BuildChip } from '../../jobs/build-strip.tsx';
import { buildsOf, failedFirst } from '../../jobs/job-state.tsx';
import { useProject } from '../../projects/project-context.tsx';
import { CopyButton } from './code-block.tsx';
import { Markdown } from './markdown.tsx';

const BUILDS_LISTED = 8;

/** The model's claim, with what the builds say now. */
export function CompletionCard({ result, blocked }: { result: string; blocked: boolean }): ReactNode {
  const { t } = useWords();
  const builds = failedFirst(
    buildsOf(useProject()).filter(({ manual, state, prompt }) => !prompt && (!manual || state !== 'idle')),
  );
  const title = t(blocked ? 'feed.gaveUp' : 'feed.claim');
  const Icon = blocked ? TriangleAlert : Flag;
  return (
    <section aria-label={title} className="group overflow-hidden rounded-lg border">
      <div className="px-3 pt-1.5 pb-2">
        <div className="-mr-1.5 flex items-center gap-2 text-sm font-medium text-faint">
          <Icon className={blocked ? 'text-warn' : undefined} />
          <span className="flex-1">{title}</span>
          <CopyButton text={result} label={t('feed.copyMessage')} />
        </div>
        <Markdown text={result} />
      </div>
      <div
        className={classes(
          'flex flex-wrap items-center gap-x-1 border-t px-3 py-1 text-sm',
          builds.some(isRed) ? 'bg-bad-soft' : 'bg-panel',
        )}
      >
        <span className="mr-1 leading-6 text-faint">{t(builds.length > 0 ? 'feed.buildsNow' : 'feed.noBuilds')}</span>
        {builds.slice(0, BUILDS_LISTED).map((build) => (
          <BuildChip key={build.name} build={build} />
        ))}
        {builds.length > BUILDS_LISTED && (
          <span className="px-1.5 text-faint">{t('feed.moreBuilds', { more: builds.length - BUILDS_LISTED })}</span>
        )}
      </div>
    </section>
  );
}
