import type { ReactNode } from 'react';
import type { RigorTab } from './rigor-tab.ts';

export function RigorView(_props: { tab: RigorTab }): ReactNode {
  return null;
}
