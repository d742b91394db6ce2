import type { ReactNode } from 'react';
import type { Cheat } from '#shared/domain/autofix.ts';

export function TurnCheats(_props: { cheats: Cheat[]; changeSet: string }): ReactNode {
  return null;
}
