import { CircleAlert, Hourglass, LoaderCircle, MessageSquare, Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ChatActivity, ChatSummary } from '#shared/domain/chat.ts';
import { useWords, type Words } from '../../i18n/words.ts';
import { type Look, StateIcon } from '../../ui/state-icon.tsx';

import { useProject } from '../projects/project-context.tsx';

const BUSY_LOOKS: Record<Exclude<ChatActivity['kind'], 'idle'>, Look> = {
  working: { icon: LoaderCircle, tone: 'accent' },
  retrying: { icon: Hourglass, tone: 'plain' },
  waitingForLease: { icon: Hourglass, tone: 'plain' },
  waitingForSubtask: { icon: Hourglass, tone: 'plain' },
  waitingForAnswer: { icon: CircleAlert, tone: 'warn' },
};

export function chatTitle(chat: ChatSummary | undefined, { t }: Words): string {
  if (!chat?.title) return t('chat.new');
  return chat.origin === 'autofix' ? t('autofix.chatTitle', { build: chat.title }) : chat.title;
}

export function ChatIcon({ chat: { id, activity, origin } }: { chat: ChatSummary }): ReactNode {
  const { t } = useWords();
  const { status } = useProject().autofix;
  if (activity.kind !== 'idle')
    return <StateIcon look={BUSY_LOOKS[activity.kind]} label={t(`chat.activity.${activity.kind}`)} />;
  if (status.kind === 'needsYou' && status.builds.some(({ chatId }) => chatId === id)) {
    return <StateIcon look={BUSY_LOOKS.waitingForAnswer} label={t('autofix.needsYou')} />;
  }
  if (status.kind === 'checking' && status.chatId === id) {
    return <StateIcon look={BUSY_LOOKS.working} label={t('chat.activity.working')} />;
  }
  return <StateIcon look={{ icon: origin === 'autofix' ? Wrench : MessageSquare, tone: 'plain' }} />;
}
