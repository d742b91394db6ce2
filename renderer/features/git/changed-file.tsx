import type { ReactNode } from 'react';
import type { GitFile } from '#shared/domain/git.ts';
import { useWords } from '../../i18n/words.ts';
import { classes } from '../../ui/classes.ts';
import { FilePath } from '../../ui/file-path.tsx';

const LETTERS: Record<GitFile['status'], string> = {
  added: 'A',
  modified: 'M',
  deleted: 'D',
  renamed: 'R',
  untracked: 'U',
  conflicted: '!',
};

export function ChangedFile({ file: { path, status } }: { file: GitFile }): ReactNode {
  const { t } = useWords();
  const label = t(`git.status.${status}`);
  return (
    <>
      <span
        role="img"
        aria-label={label}
        title={label}
        className={classes(
          'w-3.5 shrink-0 text-center font-mono text-xs font-semibold',
          status === 'conflicted' ? 'text-warn' : 'text-faint',
        )}
      >
        {LETTERS[status]}
      </span>
      <FilePath path={path} struck={status === 'deleted'} />
    </>
  );
}
