import { CornerDownRight, type LucideIcon, MessageSquare, Microscope, ScanSearch, Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Outcome } from '#shared/domain/autofix.ts';
import type { ChatActivity, ChatSummary } from '#shared/domain/chat.ts';
import { useWords, type Words } from '../../i18n/words.ts';
import { ASKING, type Look, StateIcon, WAITING, WORKING } from '../../ui/state-icon.tsx';
import { OUTCOMES } from '../autofix/looks.ts';
import { useProject } from '../projects/project-context.tsx';
import { askingSubtask } from './chat-family.ts';

export const BUSY_LOOKS: Record<Exclude<ChatActivity['kind'], 'idle'>, Look> = {
  working: WORKING,
  retrying: WAITING,
  waitingForLease: WAITING,
  waitingForSubtask: WAITING,
  waitingForAnswer: ASKING,
};

/** Amber is kept for what waits for the user now, so an old failure is grey. */
function pastLook(outcome: Outcome): Look {
  return outcome === 'fixed' ? OUTCOMES.fixed : { ...OUTCOMES[outcome], tone: 'plain' };
}

const ORIGIN_ICONS: Record<ChatSummary['origin'], LucideIcon> = {
  user: MessageSquare,
  autofix: Wrench,
  promptBuild: ScanSearch,
  subtask: CornerDownRight,
  critic: Microscope,
};

export function chatTitle(chat: ChatSummary | undefined, { t }: Words): string {
  if (!chat?.title) return t('chat.new');
  if (chat.origin === 'promptBuild') return t('chat.promptBuildTitle', { build: chat.title });
  return chat.origin === 'autofix' ? t('autofix.chatTitle', { build: chat.title }) : chat.title;
}

export function ChatIcon({ chat }: { chat: ChatSummary }): ReactNode {
  const { t } = useWords();
  const { id, activity, origin, outcome } = chat;
  const {
    chats,
    autofix: { status },
  } = useProject();
  if (askingSubtask(chat, chats)) return <StateIcon look={ASKING} label={t('chat.subtask.asks')} />;
  if (activity.kind !== 'idle')
    return <StateIcon look={BUSY_LOOKS[activity.kind]} label={t(`chat.activity.${activity.kind}`)} />;
  if (status.kind === 'needsYou' && status.builds.some(({ chatId }) => chatId === id)) {
    return <StateIcon look={ASKING} label={t('autofix.needsYou')} />;
  }
  if (status.kind === 'checking' && status.chatId === id) {
    return <StateIcon look={WORKING} label={t('chat.activity.working')} />;
  }
  // The title is the whole name of a tab or a row, so the outcome is only a hint on the icon.
  return (
    <span aria-hidden title={outcome && t(`chat.outcome.${outcome}`)} className="shrink-0">
      <StateIcon look={outcome ? pastLook(outcome) : { icon: ORIGIN_ICONS[origin], tone: 'plain' }} />
    </span>
  );
}
