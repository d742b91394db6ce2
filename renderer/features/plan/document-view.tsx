import type { ReactNode } from 'react';
import type { PlanDocument } from '#shared/domain/plan.ts';

export function DocumentView(_props: { chatId: string; document: PlanDocument }): ReactNode {
  return null;
}
