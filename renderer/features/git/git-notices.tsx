import { CircleAlert, GitMerge, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Failure } from '#shared/domain/failure.ts';
import type { GitView } from '#shared/domain/git.ts';
import { useWords } from '../../i18n/words.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { Callout } from '../../ui/callout.tsx';
import { classes } from '../../ui/classes.ts';
import { ConfirmDialog } from '../../ui/confirm-dialog.tsx';
import { TONE_SURFACE } from '../../ui/tone.ts';
import { useProjectId } from '../projects/project-context.tsx';
import { commit } from './commit-box.tsx';
import { perform } from './git-actions.ts';

/** The cause in words, and under it what git and its hooks printed. */
export function FailureNotice({ failure, onDismiss }: { failure: Failure; onDismiss?: () => void }): ReactNode {
  const words = useWords();
  const { t } = words;
  const projectId = useProjectId();
  const [cause, ...output] = words.failure(failure).split('\n');
  return (
    <div
      role="alert"
      className={classes('flex flex-col gap-2 rounded-lg border px-2.5 py-2 text-sm', TONE_SURFACE.bad)}
    >
      <div className="flex gap-2">
        <CircleAlert className="mt-0.5 text-bad" />
        <p className="min-w-0 flex-1 wrap-anywhere">{cause}</p>
        {onDismiss && (
          <IconButton icon={X} label={t('common.dismiss')} onClick={onDismiss} className="-my-0.75 -mr-1.5" />
        )}
      </div>
      {output.length > 0 && (
        <pre
          role="log"
          tabIndex={0}
          aria-label={t('git.output')}
          className="max-h-56 overflow-y-auto rounded-md border bg-canvas px-2 py-1.5 text-xs whitespace-pre-wrap wrap-anywhere"
        >
          {output.join('\n')}
        </pre>
      )}
      {failure.code === 'gitStagedOutside' && (
        <Button size="sm" className="ml-5.5 self-start" onClick={() => commit(projectId, { withOutside: true })}>
          {t('git.commit.withOutside')}
        </Button>
      )}
    </div>
  );
}

export function OperationNotice({
  operation,
  conflicted,
}: {
  operation: NonNullable<GitView['operation']>;
  conflicted: boolean;
}): ReactNode {
  const { t } = useWords();
  const projectId = useProjectId();
  const [confirming, setConfirming] = useState(false);
  return (
    <>
      <Callout
        tone="warn"
        icon={GitMerge}
        role="status"
        text={t(conflicted ? 'git.operationStuck' : 'git.operation', { operation })}
      >
        {(operation === 'rebase' || operation === 'cherry-pick') && (
          <Button size="sm" onClick={() => perform('git.continue', { projectId })}>
            {t('git.continue')}
          </Button>
        )}
        <Button size="sm" onClick={() => setConfirming(true)}>
          {t('git.abort')}
        </Button>
      </Callout>
      {confirming && (
        <ConfirmDialog
          title={t('git.confirmAbort.title', { operation })}
          text={t('git.confirmAbort.text')}
          action={t('git.abort')}
          onConfirm={() => perform('git.abort', { projectId })}
          onClose={() => setConfirming(false)}
        />
      )}
    </>
  );
}
