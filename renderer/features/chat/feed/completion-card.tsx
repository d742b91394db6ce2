import { Flag, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { isRed } from '#shared/domain/jobs.ts';
import { useWords } from '../../../i18n/words.ts';
import { classes } from '../../../ui/classes.ts';
import { CopyButton } from '../../../ui/copy-button.tsx';
import { BuildsNow } from '../../jobs/build-strip.tsx';
import { decidingBuilds } from '../../jobs/job-state.tsx';
import { useProject } from '../../projects/project-context.tsx';
import { Markdown } from './markdown.tsx';

const BUILDS_LISTED = 8;

function Builds(): ReactNode {
  const red = decidingBuilds(useProject()).some(isRed);
  return (
    <div className={classes('border-t px-3 py-1', red ? 'bg-bad-soft' : 'bg-panel')}>
      <BuildsNow most={BUILDS_LISTED} />
    </div>
  );
}

interface Props {
  result: string;
  blocked: boolean;
  /** The builds speak of the files as they are now. Beside an earlier claim, they would vouch for an undone cheat. */
  isLatest: boolean;
}

/** The model's claim, with what the builds say now. */
export function CompletionCard({ result, blocked, isLatest }: Props): ReactNode {
  const { t } = useWords();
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
      {isLatest && <Builds />}
    </section>
  );
}
