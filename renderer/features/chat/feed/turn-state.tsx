import { CircleStop, CircleX, RotateCcw } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ChatActivity } from '#shared/domain/chat.ts';
import { request } from '../../../connection/request.ts';
import { useWords } from '../../../i18n/words.ts';
import { Button } from '../../../ui/button.tsx';
import { Callout } from '../../../ui/callout.tsx';
import { Elapsed } from '../../../ui/elapsed.tsx';
import { Note } from '../../../ui/note.tsx';
import { WAITING, WORKING } from '../../../ui/state-icon.tsx';
import { useNow } from '../../../ui/use-now.ts';
import { useProject, useProjectId } from '../../projects/project-context.tsx';
import { ModelSettingsButton } from '../../settings/model-settings-button.tsx';
import type { FeedItem } from './derive-feed.ts';

export function TurnEnd({
  chatId,
  item: { ending, canRetry },
}: {
  chatId: string;
  item: Extract<FeedItem, { kind: 'ending' }>;
}): ReactNode {
  const { t, failure } = useWords();
  const projectId = useProjectId();
  const retry = canRetry && (
    <Button size="sm" icon={RotateCcw} onClick={() => request('chat.retry', { projectId, chatId })}>
      {t('common.retry')}
    </Button>
  );
  if (ending.kind === 'stopped') {
    return (
      <div className="flex items-center gap-2 text-muted">
        <CircleStop className="text-faint" />
        <span className="mr-1">{t('feed.stopped')}</span>
        {retry}
      </div>
    );
  }
  if (!retry) return <Note look={{ icon: CircleX, tone: 'plain' }}>{failure(ending.failure)}</Note>;
  return (
    <Callout role="alert" tone="bad" icon={CircleX} title={t('feed.failed')} text={failure(ending.failure)}>
      {retry}
      <ModelSettingsButton after={ending.failure} />
    </Callout>
  );
}

function RetryCountdown({ activity }: { activity: Extract<ChatActivity, { kind: 'retrying' }> }): ReactNode {
  const { t, failure } = useWords();
  const seconds = Math.max(0, Math.ceil((activity.at - useNow(250)) / 1000));
  return (
    <Note look={WAITING}>
      <p className="tabular-nums">{t('feed.retryIn', { seconds })}</p>
      <p className="text-sm text-faint">{failure(activity.failure)}</p>
    </Note>
  );
}

/** The last line of the feed: what the chat is doing or waiting for. */
export function Activity({ chatId }: { chatId: string }): ReactNode {
  const { t } = useWords();
  const {
    chats,
    autofix: { status },
  } = useProject();
  const activity = chats.find(({ id }) => id === chatId)?.activity;
  if (status.kind === 'checking' && status.chatId === chatId) {
    return <Note look={WORKING}>{t('autofix.judging', { number: status.attempt })}</Note>;
  }
  if (activity?.kind === 'retrying') return <RetryCountdown activity={activity} />;
  if (activity?.kind === 'waitingForLease') return <Note look={WAITING}>{t('feed.waitingForLease')}</Note>;
  if (activity?.kind !== 'working') return null;
  return (
    <Note look={WORKING}>
      {t('chat.activity.working')}{' '}
      <span className="ml-1 text-faint tabular-nums">
        <Elapsed since={activity.since} />
      </span>
    </Note>
  );
}
