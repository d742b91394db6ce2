import { CircleAlert, Hourglass, LoaderCircle, MessageSquare, Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ChatActivity, ChatSummary } from '#shared/domain/chat.ts';
import { useWords, type Words } from '../../i18n/words.ts';
import { type Look, StateIcon } from '../../ui/state-icon.tsx';

const BUSY_LOOKS: Record<Exclude<ChatActivity['kind'], 'idle'>, Look> = {
  working: { icon: LoaderCircle, tone: 'accent' },
  retrying: { icon: Hourglass, tone: 'plain' },
  waitingForLease: { icon: Hourglass, tone: 'plain' },
  waitingForAnswer: { icon: CircleAlert, tone: 'warn' },
};

export function chatTitle(chat: ChatSummary | undefined, { t }: Words): string {
  if (!chat?.title) return t('chat.new');
  return chat.origin === 'autofix' ? t('autofix.chatTitle', { build: chat.title }) : chat.title;
}

export function ChatIcon({ chat: { activity, origin } }: { chat: ChatSummary }): ReactNode {
  const { t } = useWords();
  if (activity.kind !== 'idle')
    return <StateIcon look={BUSY_LOOKS[activity.kind]} label={t(`chat.activity.${activity.kind}`)} />;
  return <StateIcon look={{ icon: origin === 'autofix' ? Wrench : MessageSquare, tone: 'plain' }} />;
}
