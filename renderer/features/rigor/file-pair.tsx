import { type ReactNode, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { useQuery } from '../../connection/request.ts';
import { useWords } from '../../i18n/words.ts';
import { Chevron } from '../../ui/chevron.tsx';
import { classes } from '../../ui/classes.ts';
import { FilePath } from '../../ui/file-path.tsx';
import { useHighlightedLines } from '../editor/highlighted.tsx';
import { useProjectId } from '../projects/project-context.tsx';

const ROOM_ABOVE_PX = 60;

/** The lines that `other` lacks are marked, and the first of them is brought into view. */
function MarkedSource({ path, text, other }: { path: string; text: string; other?: string }): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  const lines = useHighlightedLines(text, path);
  const marked = useMemo(() => {
    const theirs = new Set(other?.split(/\r?\n/));
    return text.split(/\r?\n/).map((line) => other !== undefined && !theirs.has(line));
  }, [text, other]);
  useLayoutEffect(() => {
    const first = frame.current?.querySelector<HTMLElement>('.marked-line');
    if (first) frame.current?.scrollTo({ top: first.offsetTop - ROOM_ABOVE_PX });
  }, [marked]);
  return (
    <div ref={frame} tabIndex={0} className="relative max-h-80 min-w-0 overflow-y-auto py-1.5 font-mono text-sm/5">
      {lines.map((line, row) => (
        <div key={row} className={classes('flex pr-2', marked[row] && 'marked-line')}>
          <span className="mr-3 w-9 shrink-0 text-right text-faint select-none">{row + 1}</span>
          <span className="min-w-0 whitespace-pre-wrap wrap-anywhere">{line}</span>
        </div>
      ))}
    </div>
  );
}

function Source({ path, hash, against }: { path: string; hash: string | null; against: string | null }): ReactNode {
  const words = useWords();
  const projectId = useProjectId();
  const { value, failure } = useQuery('rigor.source', hash ? { projectId, hash } : null);
  const other = useQuery('rigor.source', against ? { projectId, hash: against } : null).value?.text;
  if (value?.text !== undefined)
    return <MarkedSource path={path} text={value.text.replace(/\r?\n$/, '')} other={other} />;
  const absent = hash ? value && words.t('rigor.review.notKept') : words.t('rigor.review.noFile');
  return <p className="px-3 py-2 text-sm text-faint">{failure ? words.failure(failure) : absent}</p>;
}

interface Props {
  path: string;
  /** One for each version. */
  hashes: (string | null)[];
  /** What a lone version is compared with. */
  start: string | null;
  startsOpen: boolean;
}

export function FilePair({ path, hashes, start, startsOpen }: Props): ReactNode {
  const [open, setOpen] = useState(startsOpen);
  return (
    <li className="overflow-hidden rounded-lg border">
      <button
        type="button"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
        className="flex h-7 w-full items-center gap-1.5 px-2 hover:bg-hover"
      >
        <Chevron open={open} />
        <FilePath path={path} />
      </button>
      {open && (
        <div className="grid auto-cols-fr grid-flow-col divide-x border-t bg-inset">
          {hashes.map((hash, column) => (
            <Source
              key={column}
              path={path}
              hash={hash}
              against={hashes.length > 1 ? (hashes[1 - column] ?? null) : start}
            />
          ))}
        </div>
      )}
    </li>
  );
}
