import {
  BookmarkCheck,
  BookPlus,
  CircleCheck,
  CirclePause,
  CircleSlash,
  CircleX,
  FileCheck,
  History,
  Image,
  ImageOff,
  type LucideIcon,
  PackageCheck,
  PackageX,
  Ruler,
  Search,
  SearchX,
  Shapes,
  Shuffle,
  Trash2,
  TriangleAlert,
} from 'lucide-react';
import { isSerious, type JournalEntry, type Review, type TaskOutcome } from '#shared/domain/rigor.ts';
import type { Words } from '../../i18n/words.ts';
import type { Look } from '../../ui/state-icon.tsx';
import type { Tone } from '../../ui/tone.ts';

interface Line {
  look: Look;
  text: string;
}

export const OUTCOME_LOOKS: Record<TaskOutcome, Look> = {
  completed: { icon: CircleCheck, tone: 'good' },
  dropped: { icon: CircleSlash, tone: 'plain' },
  unfinished: { icon: CirclePause, tone: 'warn' },
  exhausted: { icon: CircleX, tone: 'bad' },
};

const line = (icon: LucideIcon, text: string, tone: Tone = 'accent'): Line => ({ look: { icon, tone }, text });

function describeReview({ number, findings, restored, rival }: Review, { t }: Words): Line {
  if (restored && rival) return line(History, t('rigor.entry.restored', { number, version: rival.number }), 'warn');
  const count = findings.filter(isSerious).length;
  return count > 0
    ? line(CircleX, t('rigor.entry.serious', { number, count }), 'bad')
    : line(CircleCheck, t('rigor.entry.passed', { number }), 'good');
}

/** An entry of the journal in one line. */
export function describeEntry(entry: JournalEntry, words: Words): Line {
  const { t } = words;
  switch (entry.kind) {
    case 'domains':
      return line(Shapes, t('rigor.entry.domains', { names: entry.domains.join(', ') }));
    case 'search': {
      const { domain, finds, looked } = entry;
      if (finds.length > 0)
        return line(Search, t('rigor.entry.found', { domain, names: finds.map(({ id }) => id).join(', ') }));
      const text = t(looked.length > 0 ? 'rigor.entry.noneFound' : 'rigor.entry.noSource', { domain });
      return line(SearchX, text, looked.some(({ failure }) => failure) ? 'warn' : 'plain');
    }
    case 'installed':
      return line(
        PackageCheck,
        t(entry.flagged > 0 ? 'rigor.entry.installedFlagged' : 'rigor.entry.installed', { name: entry.find.id }),
      );
    case 'declined':
      return line(PackageX, t('rigor.entry.declined', { name: entry.find.id }), 'plain');
    case 'skipped':
      return line(PackageX, t('rigor.entry.skipped', { domain: entry.domain }), 'plain');
    case 'reference':
      return line(Image, t('rigor.entry.reference', { source: entry.reference.source }));
    case 'noReference':
      return line(ImageOff, t('rigor.entry.noReference'), 'plain');
    case 'criteria':
      return line(Ruler, t('rigor.entry.criteria', { count: entry.criteria.length }));
    case 'brief':
      return line(FileCheck, t('rigor.entry.brief'));
    case 'review':
      return describeReview(entry.review, words);
    case 'reviewFailed':
      return line(TriangleAlert, t('rigor.entry.reviewFailed', { reason: words.failure(entry.failure) }), 'warn');
    case 'rule':
      return line(BookPlus, t('rigor.entry.rule', { rule: entry.rule }));
    case 'approach':
      return line(Shuffle, t('rigor.entry.approach', { approach: entry.approach }));
    case 'removed':
      return line(Trash2, t('rigor.entry.removed', { names: entry.names.join(', ') }), 'plain');
    case 'ended':
      return { look: OUTCOME_LOOKS[entry.outcome], text: t(`rigor.outcome.${entry.outcome}`) };
    case 'kept':
      return line(BookmarkCheck, t('rigor.entry.kept', { path: entry.path }));
  }
}
