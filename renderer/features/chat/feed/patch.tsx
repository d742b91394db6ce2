import { Ellipsis } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { useWords } from '../../../i18n/words.ts';
import { classes } from '../../../ui/classes.ts';
import { useHighlightedLines } from '../../editor/highlighted.tsx';
import { useFold } from './folds.ts';
import { parsePatch } from './parse-patch.ts';

const FIRST_LINES = 300;

const LOOKS = {
  context: { sign: '', row: '', mark: '' },
  added: { sign: '+', row: 'bg-good-soft', mark: 'text-good' },
  removed: { sign: '−', row: 'bg-bad-soft', mark: 'text-bad' },
};

export function Patch({ path, patch, className }: { path: string; patch: string; className?: string }): ReactNode {
  const { t } = useWords();
  const all = useMemo(() => parsePatch(patch), [patch]);
  const [whole, showAll] = useFold('whole', false);
  const lines = whole ? all : all.slice(0, FIRST_LINES);
  const highlighted = useHighlightedLines(lines.map(({ text }) => text).join('\n'), path);
  return (
    <div
      role="group"
      aria-label={t('editor.diffOf', { name: path })}
      tabIndex={0}
      className={classes('overflow-y-auto bg-canvas py-1 font-mono text-sm/5', className)}
    >
      {lines.map(({ kind, number }, row) =>
        kind === 'gap' ? (
          <Ellipsis key={row} className="my-0.75 ml-6 text-faint" />
        ) : (
          <div key={row} className={classes('flex pr-3', LOOKS[kind].row)}>
            <span className="w-10 shrink-0 text-right text-faint select-none">{number}</span>
            <span className={classes('w-6 shrink-0 text-center select-none', LOOKS[kind].mark)}>
              {LOOKS[kind].sign}
            </span>
            <span className="min-w-0 whitespace-pre-wrap wrap-anywhere">{highlighted[row]}</span>
          </div>
        ),
      )}
      {lines.length < all.length && (
        <button type="button" onClick={showAll} className="h-7 w-full font-sans text-accent-ink hover:underline">
          {t('feed.moreLines', { count: all.length - lines.length })}
        </button>
      )}
    </div>
  );
}
