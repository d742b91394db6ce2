import type { ReactNode } from 'react';
import type { FileChange } from '#shared/domain/changes.ts';
import { baseName } from './base-name.ts';
import { classes } from './classes.ts';

/** The name first, since that is what people look for; the folder gives way when room is short. */
export function FilePath({ path, struck }: { path: string; struck?: boolean }): ReactNode {
  const name = baseName(path);
  return (
    <span title={path} className="flex min-w-0 items-baseline gap-1.5">
      <span className={classes('max-w-full shrink-0 truncate', struck && 'text-faint line-through')}>{name}</span>{' '}
      <span className="truncate text-sm text-faint">{path.slice(0, Math.max(0, path.lastIndexOf(name) - 1))}</span>
    </span>
  );
}

export function LineCounts({ linesAdded, linesRemoved }: Pick<FileChange, 'linesAdded' | 'linesRemoved'>): ReactNode {
  return (
    <span className="flex shrink-0 gap-1.5 font-mono text-xs">
      {linesAdded > 0 && <span className="text-good">+{linesAdded}</span>}
      {linesRemoved > 0 && <span className="text-bad">−{linesRemoved}</span>}
    </span>
  );
}
