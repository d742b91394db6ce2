import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import type { EntryOf, JournalEntry, Reference } from '#shared/domain/rigor.ts';
import { useWords } from '../../i18n/words.ts';
import { openSettings } from '../../layout/overlays.ts';
import { Button } from '../../ui/button.tsx';
import { Code } from '../chat/feed/code-block.tsx';
import { FlaggedLines } from './flagged-lines.tsx';
import { Measurements, PictureImage } from './pictures.tsx';
import { ReviewDetails } from './review-details.tsx';

function Aside({ children }: { children: ReactNode }): ReactNode {
  return <p className="text-sm whitespace-pre-line text-muted wrap-anywhere">{children}</p>;
}

function Points({ title, points }: { title?: string; points: string[] }): ReactNode {
  return (
    <div>
      {title && <p className="text-sm text-faint">{title}</p>}
      <ul className="list-disc pl-4 marker:text-faint wrap-anywhere">
        {points.map((point, index) => (
          <li key={index}>{point}</li>
        ))}
      </ul>
    </div>
  );
}

function Search({ entry: { looked } }: { entry: EntryOf<'search'> }): ReactNode {
  const { t, failure: describe } = useWords();
  if (looked.length === 0) {
    return (
      <Button size="sm" icon={Plus} onClick={() => openSettings('rigor')} className="self-start">
        {t('rigor.view.addSource')}
      </Button>
    );
  }
  const places = looked.map(({ location, failure }) => (failure ? `${location} (${describe(failure)})` : location));
  return <Aside>{`${t('rigor.view.looked')}: ${places.join('\n')}`}</Aside>;
}

function ReferenceDetails({ reference: { picture, text, source, from } }: { reference: Reference }): ReactNode {
  const { t } = useWords();
  if (!picture)
    return (
      <Code
        code={text ?? ''}
        language={from === 'file' ? source : ''}
        className="max-h-60 rounded-lg border bg-inset"
      />
    );
  return (
    <div className="grid items-start gap-3 @md:grid-cols-2">
      <PictureImage picture={picture} alt={t('rigor.entry.reference', { source })} />
      <Measurements picture={picture} />
    </div>
  );
}

/** The evidence behind an entry's one line. */
export function EntryDetails({ entry, reference }: { entry: JournalEntry; reference?: Reference }): ReactNode {
  const { t, failure } = useWords();
  switch (entry.kind) {
    case 'search':
      return <Search entry={entry} />;
    case 'installed':
      return <Aside>{entry.find.description}</Aside>;
    case 'declined':
      return (
        <>
          {entry.failure && <Aside>{failure(entry.failure)}</Aside>}
          {entry.findings.length > 0 && <FlaggedLines findings={entry.findings} />}
        </>
      );
    case 'skipped':
      return <Aside>{entry.reason}</Aside>;
    case 'reference':
      return <ReferenceDetails reference={entry.reference} />;
    case 'noReference':
      return <Aside>{`${t('rigor.view.looked')}: ${entry.looked}`}</Aside>;
    case 'criteria':
      return <Points points={entry.criteria} />;
    case 'brief':
      return (
        <>
          <Points title={t('rigor.view.result')} points={[entry.brief.result]} />
          <Points title={t('rigor.view.conditions')} points={entry.brief.conditions} />
          <Points title={t('rigor.view.checks')} points={entry.brief.checks} />
        </>
      );
    case 'review':
      return <ReviewDetails review={entry.review} reference={reference} />;
    case 'rule':
      return <Aside>{t('rigor.view.source', { source: entry.source })}</Aside>;
    default:
      return null;
  }
}
