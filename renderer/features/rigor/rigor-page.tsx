import type { ReactNode } from 'react';

export function RigorPage(): ReactNode {
  return null;
}
