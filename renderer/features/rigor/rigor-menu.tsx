import type { ReactNode } from 'react';
import type { RigorLevel } from '#shared/domain/rigor.ts';

export function RigorMenu(_props: { value: RigorLevel; onChange: (level: RigorLevel) => void }): ReactNode {
  return null;
}
