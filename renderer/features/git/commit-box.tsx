import { Check, LoaderCircle, Sparkles } from 'lucide-react';
import type { ReactNode } from 'react';
import type { GitChanges, GitView } from '#shared/domain/git.ts';
import { request } from '../../connection/request.ts';
import { currentWords, useWords } from '../../i18n/words.ts';
import { changeDraft, draftKey, useLayout } from '../../layout/layout-store.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { isPlainEnter, shortcutLabel } from '../../ui/keys.ts';
import { showToast } from '../../ui/toasts.tsx';
import { useProjectId } from '../projects/project-context.tsx';
import { changePanel, perform, usePanel } from './git-actions.ts';

/** Kept with the chats' unsent messages, so it outlives a reload. */
function messageKey(projectId: string): string {
  return draftKey(projectId, 'commit');
}

function typedMessage(projectId: string): string {
  return useLayout.getState().drafts[messageKey(projectId)] ?? '';
}

export async function commit(projectId: string, options: { proposed?: string; withOutside?: boolean }): Promise<void> {
  const typed = typedMessage(projectId);
  const message = typed.trim() || options.proposed;
  if (!message || !(await perform('git.commit', { projectId, message, withOutside: options.withOutside }))) return;
  changeDraft(messageKey(projectId), (now) => (now === typed ? '' : now));
}

async function draft(projectId: string): Promise<void> {
  changePanel(projectId, { drafting: true });
  const drafted = await perform('git.draftMessage', { projectId });
  changePanel(projectId, { drafting: false });
  if (!drafted) return;
  const typed = typedMessage(projectId);
  const write = (text: string) => changeDraft(messageKey(projectId), () => text);
  write(drafted.value.message);
  if (!typed.trim()) return;
  const { t } = currentWords();
  showToast({
    tone: 'plain',
    text: t('git.commit.replaced'),
    action: { label: t('git.undo'), run: () => write(typed) },
  });
}

export function CommitBox({
  git,
  changes,
  conflicted,
}: {
  git: GitView;
  changes: GitChanges;
  conflicted: boolean;
}): ReactNode {
  const { t } = useWords();
  const projectId = useProjectId();
  const { drafting } = usePanel(projectId);
  const message = useLayout(({ drafts }) => drafts[messageKey(projectId)] ?? '');
  const { stagedCount, mergeMessage: proposed } = changes;
  const isMerge = git.operation === 'merge';
  const ready = (stagedCount > 0 || isMerge) && Boolean(message.trim() || proposed) && !git.running && !conflicted;
  const label = stagedCount > 0 ? t('git.commit.files', { count: stagedCount }) : t('git.commit.stageFirst');
  return (
    <div className="flex flex-col gap-1.5">
      <div className="relative flex">
        <textarea
          aria-label={t('git.commit.message')}
          placeholder={proposed || t('git.commit.message')}
          value={message}
          onChange={({ target }) => changeDraft(messageKey(projectId), () => target.value)}
          onKeyDown={(event) => {
            if (!isPlainEnter(event) || !(event.ctrlKey || event.metaKey)) return;
            event.preventDefault();
            if (ready) void commit(projectId, { proposed });
          }}
          className="field-sizing-content max-h-48 min-h-13.5 w-full min-w-0 resize-none rounded-md border border-line-strong bg-canvas py-1.5 pr-8 pl-2.5 -outline-offset-1"
        />
        <IconButton
          icon={drafting ? LoaderCircle : Sparkles}
          label={t(drafting ? 'git.commit.stopDraft' : 'git.commit.draft')}
          disabled={!drafting && stagedCount === 0}
          onClick={() => void (drafting ? request('git.stop', { projectId, what: 'draft' }) : draft(projectId))}
          className={`absolute top-1 right-1 ${drafting ? '*:animate-spin' : ''}`}
        />
      </div>
      <Button
        variant={stagedCount > 0 || isMerge ? 'primary' : 'secondary'}
        icon={stagedCount > 0 || isMerge ? Check : undefined}
        title={shortcutLabel('Enter')}
        disabled={!ready}
        onClick={() => commit(projectId, { proposed })}
      >
        {isMerge ? t('git.commit.merge') : label}
      </Button>
    </div>
  );
}
