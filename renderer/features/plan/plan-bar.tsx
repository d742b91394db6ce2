import type { ReactNode } from 'react';
import type { ChatSummary } from '#shared/domain/chat.ts';

export function PlanBar(_props: { chat: ChatSummary }): ReactNode {
  return null;
}
