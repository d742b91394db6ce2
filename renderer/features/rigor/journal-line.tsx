import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import type { RigorEvent } from '#shared/domain/rigor.ts';
import { useWords } from '../../i18n/words.ts';
import { openTab } from '../../layout/navigation.ts';
import { StateIcon } from '../../ui/state-icon.tsx';
import { useProjectId } from '../projects/project-context.tsx';
import { describeEntry } from './describe-entry.ts';

export function JournalLine({
  chatId,
  event: { entry },
  index,
}: {
  chatId: string;
  event: RigorEvent;
  index: number;
}): ReactNode {
  const words = useWords();
  const projectId = useProjectId();
  const { look, text } = describeEntry(entry, words);
  const offersRules = entry.kind === 'ended' && entry.outcome !== 'unfinished' && entry.rules > 0;
  return (
    <button
      type="button"
      onClick={() => openTab(projectId, { kind: 'rigor', chatId, entry: index })}
      className="group -mx-1.5 flex w-[calc(100%+12px)] gap-2 rounded-md px-1.5 py-0.5 text-left hover:bg-hover"
    >
      <StateIcon look={look} className="mt-0.75" />
      <span className="line-clamp-2 min-w-0 wrap-anywhere">{text}</span>
      {offersRules && <span className="shrink-0 text-accent-ink">{words.t('rigor.rules.title')}</span>}
      <ChevronRight className="on-row-hover mt-1 size-3 text-faint" />
    </button>
  );
}
