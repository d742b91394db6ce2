import type { ReactNode } from 'react';
import type { Card } from '#shared/domain/cards.ts';

export function WaitingCard(_props: { chatId: string; callId: string; card: Card }): ReactNode {
  return null;
}
