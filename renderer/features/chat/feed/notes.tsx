import { FoldVertical, GitCommitHorizontal, Info, ShieldAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Failure } from '#shared/domain/failure.ts';
import { useWords } from '../../../i18n/words.ts';
import { Callout } from '../../../ui/callout.tsx';
import { Chevron } from '../../../ui/chevron.tsx';
import { Note } from '../../../ui/note.tsx';
import { useFold } from './folds.ts';
import { Markdown } from './markdown.tsx';

const PATHS_LISTED = 8;
const ABOUT_COMMITS = new Set<Failure['code']>(['autofixCommitted', 'autofixCommittedWithout', 'autofixPushed']);

export function News({ failure }: { failure: Failure }): ReactNode {
  const icon = ABOUT_COMMITS.has(failure.code) ? GitCommitHorizontal : Info;
  return <Note look={{ icon, tone: 'plain' }}>{useWords().failure(failure)}</Note>;
}

export function Compacted({ summary }: { summary: string }): ReactNode {
  const { t } = useWords();
  const [open, toggle] = useFold('summary', false);
  return (
    <section aria-label={t('feed.compacted')}>
      <button
        type="button"
        aria-expanded={open}
        onClick={toggle}
        className="flex min-h-7 w-full items-center gap-2 rounded-md text-sm text-faint before:flex-1 before:border-t before:border-line after:flex-1 after:border-t after:border-line hover:text-ink"
      >
        <FoldVertical />
        {t('feed.compacted')}
        <Chevron open={open} />
      </button>
      {open && (
        <div className="mt-1 rounded-lg border bg-inset px-3 py-2">
          <p className="mb-1 text-sm text-faint">{t('feed.compactedHint')}</p>
          <Markdown text={summary} />
        </div>
      )}
    </section>
  );
}

export function ForbiddenWrites({ paths }: { paths: string[] }): ReactNode {
  const { t } = useWords();
  const count = paths.length - PATHS_LISTED;
  const text = [paths.slice(0, PATHS_LISTED).join(', '), count > 0 ? t('common.moreFiles', { count }) : ''].join(' ');
  return <Callout role="group" tone="warn" icon={ShieldAlert} title={t('feed.forbidden')} text={text.trim()} />;
}
