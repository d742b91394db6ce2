import { GitCommitHorizontal } from 'lucide-react';
import { type ReactNode } from 'react';
import { useQuery } from '../../connection/request.ts';
import { CLOCK } from '../../i18n/duration.ts';
import { useWords } from '../../i18n/words.ts';
import { openTab } from '../../layout/navigation.ts';
import { pickByArrows } from '../../ui/arrow-keys.ts';
import { CopyButton } from '../../ui/copy-button.tsx';
import { EmptyState, LoadFailure, Loading } from '../../ui/empty-state.tsx';
import { DiffLayoutButtons } from '../editor/diff-viewer.tsx';
import { useProjectId } from '../projects/project-context.tsx';
import { ChangedFile } from './changed-file.tsx';
import { Comparison } from './comparison.tsx';

function CommittedFile({ hash, path }: { hash: string; path: string }): ReactNode {
  const projectId = useProjectId();
  const { value, failure, reload } = useQuery('git.commitDiff', { projectId, hash, path });
  if (failure) return <LoadFailure failure={failure} onRetry={reload} />;
  return value ? <Comparison path={path} comparison={value} /> : <Loading />;
}

export function CommitView({ hash, path }: { hash: string; path?: string }): ReactNode {
  const { t, language } = useWords();
  const projectId = useProjectId();

  const { value, failure, reload } = useQuery('git.commitDetails', { projectId, hash });
  if (failure) return <LoadFailure failure={failure} onRetry={reload} />;
  if (!value) return <Loading />;
  const { commit, body, files, count } = value;
  const shown = files.find((file) => file.path === path) ?? files[0];
  const time = new Date(commit.at).toLocaleString(language, { dateStyle: 'medium', ...CLOCK });
  return (
    <>
      <div className="max-h-36 shrink-0 overflow-y-auto border-b py-2 pr-2 pl-4">
        <div className="flex items-start gap-0.5">
          <h2 className="min-w-0 flex-1 pt-0.5 font-semibold wrap-anywhere">{commit.subject}</h2>
          <DiffLayoutButtons />
        </div>
        <div className="flex flex-wrap items-center gap-x-2 text-sm text-faint">
          <span className="truncate">{commit.author}</span>
          <span>{time}</span>
          <span className="flex items-center gap-0.5 font-mono text-xs">
            {hash.slice(0, 8)}
            <CopyButton always text={hash} label={t('git.history.copyHash')} />
          </span>
        </div>
        {body && <p className="mt-0.5 text-sm whitespace-pre-wrap text-muted wrap-anywhere">{body}</p>}
      </div>
      {shown ? (
        <>
          <nav
            aria-label={t('editor.files')}
            onKeyDown={pickByArrows}
            className="max-h-30 shrink-0 overflow-y-auto border-b p-1.5"
          >
            {files.map((file) => (
              <button
                key={file.path}
                type="button"
                data-row
                aria-current={file === shown}
                onClick={() => openTab(projectId, { kind: 'git', view: 'history', hash, path: file.path })}
                className="flex h-6.5 w-full items-center gap-2 rounded-md px-2 hover:bg-hover aria-[current=true]:bg-selected"
              >
                <ChangedFile file={file} />
                {file.oldPath && (
                  <span className="truncate text-sm text-faint">{t('git.renamedFrom', { path: file.oldPath })}</span>
                )}
              </button>
            ))}
            {count > files.length && (
              <p className="px-2 text-sm text-faint">{t('common.moreFiles', { count: count - files.length })}</p>
            )}
          </nav>
          <CommittedFile key={shown.path} hash={hash} path={shown.path} />
        </>
      ) : (
        <EmptyState icon={GitCommitHorizontal} title={t('git.history.noFiles')} />
      )}
    </>
  );
}
