import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { Reference, TimelineEntry } from '#shared/domain/rigor.ts';
import { useWords } from '../../i18n/words.ts';
import { Chevron } from '../../ui/chevron.tsx';
import { StateIcon } from '../../ui/state-icon.tsx';
import { describeEntry } from './describe-entry.ts';
import { EntryDetails } from './entry-details.tsx';

export function Cost({ tokens, durationMs }: Pick<TimelineEntry, 'tokens' | 'durationMs'>): ReactNode {
  const { t, duration } = useWords();
  return (
    <span className="shrink-0 text-sm whitespace-nowrap text-faint tabular-nums">
      {tokens > 0 && `${t('rigor.view.tokens', { count: tokens })} · `}
      {duration(durationMs)}
    </span>
  );
}

interface RowProps {
  item: TimelineEntry;
  reference?: Reference;
  isLatestReview: boolean;
  isTarget: boolean;
}

function Row({ item, reference, isLatestReview, isTarget }: RowProps): ReactNode {
  const { entry } = item;
  const { look, text } = describeEntry(entry, useWords());
  const row = useRef<HTMLLIElement>(null);
  const [chosen, setChosen] = useState<boolean>();
  const open = entry.kind !== 'review' || (chosen ?? (isLatestReview || isTarget));
  useEffect(() => {
    if (isTarget) row.current?.scrollIntoView({ block: 'start' });
  }, [isTarget]);
  return (
    <li ref={row} aria-label={text} className="group/entry flex scroll-mt-4 gap-2.5">
      <div className="flex flex-col items-center">
        <span className="grid size-6 shrink-0 place-items-center rounded-full border bg-raised">
          <StateIcon look={look} />
        </span>
        <span className="w-px flex-1 bg-line group-last/entry:hidden" />
      </div>
      <div className="min-w-0 flex-1 pt-0.5 pb-4">
        <div className="flex items-baseline justify-between gap-x-3 @max-lg:flex-col">
          {entry.kind === 'review' ? (
            <button
              type="button"
              aria-expanded={open}
              onClick={() => setChosen(!open)}
              className="flex items-center gap-1.5 rounded-sm text-left font-medium outline-offset-2 hover:text-accent-ink"
            >
              {text}
              <Chevron open={open} />
            </button>
          ) : (
            <p className="min-w-0 font-medium wrap-anywhere">{text}</p>
          )}
          <Cost {...item} />
        </div>
        <div className="mt-1.5 flex flex-col gap-1.5 empty:hidden">
          {open && <EntryDetails entry={entry} reference={reference} />}
        </div>
      </div>
    </li>
  );
}

export function Timeline({ timeline, target }: { timeline: TimelineEntry[]; target?: number }): ReactNode {
  const { t } = useWords();
  const references = timeline.flatMap(({ entry }) => (entry.kind === 'reference' ? entry.reference : []));
  const reference = references.find(({ picture }) => picture);
  const latestReview = timeline.findLast(({ entry }) => entry.kind === 'review');
  return (
    <ol aria-label={t('rigor.view.timeline')}>
      {timeline.map((item) => (
        <Row
          key={item.index}
          item={item}
          reference={reference}
          isLatestReview={item === latestReview}
          isTarget={item.index === target}
        />
      ))}
    </ol>
  );
}
