import { Info, MessageSquare, OctagonX, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Opinion, Reference, Remark, Review, Severity } from '#shared/domain/rigor.ts';
import { useWords } from '../../i18n/words.ts';
import { openTab } from '../../layout/navigation.ts';
import { IconButton } from '../../ui/button.tsx';
import { Badge } from '../../ui/callout.tsx';
import type { Look } from '../../ui/state-icon.tsx';
import { useProjectId } from '../projects/project-context.tsx';
import { Versions } from './versions.tsx';

const LOOKS: Record<Severity, Look> = {
  blocker: { icon: OctagonX, tone: 'bad' },
  major: { icon: TriangleAlert, tone: 'warn' },
  minor: { icon: Info, tone: 'plain' },
};

function RemarkItem({
  remark: { severity, title, detail },
  note,
}: {
  remark: Omit<Remark, 'requirement'>;
  note?: string;
}): ReactNode {
  const { t } = useWords();
  return (
    <li className="wrap-anywhere">
      <div className="flex flex-wrap items-center gap-x-2">
        <Badge {...LOOKS[severity]}>{t(`rigor.severity.${severity}`)}</Badge>
        <span className="font-medium">{title}</span>
        <span className="text-sm text-faint">{note}</span>
      </div>
      {detail && <p className="mt-0.5 whitespace-pre-line text-muted">{detail}</p>}
    </li>
  );
}

function OpinionCard({ opinion, swapped }: { opinion: Opinion; swapped: boolean }): ReactNode {
  const { t } = useWords();
  const projectId = useProjectId();
  const { id, chatId, model, order, winner, summary, remarks } = opinion;
  const title = t(swapped ? 'rigor.review.swapped' : 'rigor.review.critic');
  const numberOf = (label: string): number => order['AB'.indexOf(label)] ?? 0;
  const paired = order.length > 1;
  return (
    <div role="group" aria-label={title} className="rounded-lg border">
      <div className="flex items-center gap-2 rounded-t-lg border-b bg-inset py-1 pr-1 pl-3 text-sm">
        <span className="font-medium">{title}</span>
        <span className="min-w-0 flex-1 basis-0 truncate text-faint">
          {model} · {id}
        </span>
        <IconButton
          icon={MessageSquare}
          label={t('rigor.review.criticChat')}
          onClick={() => openTab(projectId, { kind: 'chat', chatId })}
        />
      </div>
      <div className="flex flex-col gap-2 px-3 py-2.5">
        {paired && (
          <p className="font-medium">
            {winner === 'tie'
              ? t('rigor.review.tie')
              : t('rigor.review.prefers', { label: winner, number: numberOf(winner) })}
          </p>
        )}
        <p className="whitespace-pre-line wrap-anywhere">{summary}</p>
        {remarks.length === 0 && <p className="text-muted">{t('rigor.review.noFindings')}</p>}
        <ul className="flex flex-col gap-2 empty:hidden">
          {remarks.map((remark, index) => {
            const { version } = remark;
            const about =
              version === 'both'
                ? t('rigor.review.both')
                : `${version} · ${t('rigor.review.version', { number: numberOf(version) })}`;
            return <RemarkItem key={index} remark={remark} note={paired ? about : undefined} />;
          })}
        </ul>
      </div>
    </div>
  );
}

export function ReviewDetails({ review, reference }: { review: Review; reference?: Reference }): ReactNode {
  const { t } = useWords();
  return (
    <div className="flex flex-col gap-2.5">
      <Versions review={review} reference={reference} />
      {review.opinions.map((opinion, index) => (
        <OpinionCard key={opinion.id} opinion={opinion} swapped={index > 0} />
      ))}
      {(review.opinions.length > 1 || review.findings.some(({ rounds }) => rounds > 1)) &&
        review.findings.length > 0 && (
          <div>
            <p className="mb-1 text-sm text-faint">{t('rigor.review.open')}</p>
            <ul className="flex flex-col gap-1.5">
              {review.findings.map(({ id, severity, title, rounds }) => (
                <RemarkItem
                  key={id}
                  remark={{ severity, title, detail: '' }}
                  note={rounds > 1 ? t('rigor.review.rounds', { count: rounds }) : undefined}
                />
              ))}
            </ul>
          </div>
        )}
    </div>
  );
}
