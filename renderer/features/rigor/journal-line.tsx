import type { ReactNode } from 'react';
import type { RigorEvent } from '#shared/domain/rigor.ts';

export function JournalLine(_props: { chatId: string; event: RigorEvent; index: number; at: number }): ReactNode {
  return null;
}
