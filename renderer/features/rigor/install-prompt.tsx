import type { ReactNode } from 'react';
import type { InstallCard } from '#shared/domain/rigor.ts';

export function InstallPrompt(_props: { chatId: string; callId: string; card: InstallCard }): ReactNode {
  return null;
}
