import { describeFailure } from '#shared/domain/failure.ts';
import { isSerious, type JournalEntry, type Review } from '#shared/domain/rigor.ts';
import { count, progress } from './output.ts';

function reportReview({ number, findings, restored, rival }: Review): void {
  const serious = findings.filter(isSerious).length;
  const outcome = serious > 0 ? count(serious, 'serious finding') : 'no serious finding';
  const back = restored ? `; version ${rival?.number} won twice and is restored` : '';
  progress(`Review ${number}: ${outcome}${back}`, serious > 0 ? 'yellow' : 'green');
  for (const { severity, title } of findings) progress(`  ${severity}: ${title}`, 'dim');
}

function describe(entry: JournalEntry): string | undefined {
  switch (entry.kind) {
    case 'domains':
      return `Domains: ${entry.domains.join(', ')}`;
    case 'search':
      return `Skills for ${entry.domain}: ${entry.finds.map(({ id }) => id).join(', ') || 'none found'} (${count(entry.looked.length, 'trusted source')})`;
    case 'installed':
      return `Installed ${entry.find.id}: ${entry.flagged > 0 ? count(entry.flagged, 'flagged line') : 'nothing flagged'}`;
    case 'declined':
      return `Not installed: ${entry.find.id}. ${entry.failure ? describeFailure(entry.failure) : 'It needs a yes, which only the window can ask for.'}`;
    case 'reference':
      return `Reference: ${entry.reference.source}`;
    case 'noReference':
      return 'Reference: none found';
    case 'brief':
      return 'The brief is accepted';
    case 'rule':
      return `Rule: ${entry.rule}`;
    case 'approach':
      return `A different approach: ${entry.approach}`;
    case 'removed':
      return `Removed: ${entry.names.join(', ')}`;
    default:
      return undefined;
  }
}

export function reportJournal(entry: JournalEntry): void {
  const line = describe(entry);
  if (line) progress(line);
  if (entry.kind === 'review') reportReview(entry.review);
  if (entry.kind === 'declined')
    for (const { file, line: at, rule } of entry.findings) progress(`  ${file}:${at}: ${rule}`, 'yellow');
}
