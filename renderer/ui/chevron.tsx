import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { classes } from './classes.ts';

export function Chevron({ open }: { open: boolean }): ReactNode {
  return <ChevronRight className={classes('size-3 text-faint transition-transform', open && 'rotate-90')} />;
}
