import { CircleAlert, Hourglass, LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { classes } from './classes.ts';
import { TONE_TEXT, type Tone } from './tone.ts';

/** A state is never told by colour alone: each has its own shape. */
export interface Look {
  icon: LucideIcon;
  tone: Tone;
}

export const WORKING: Look = { icon: LoaderCircle, tone: 'accent' };
export const WAITING: Look = { icon: Hourglass, tone: 'plain' };
export const ASKING: Look = { icon: CircleAlert, tone: 'warn' };

/** With no label, the text beside it must say the same. */
export function StateIcon({
  look: { icon: Icon, tone },
  label,
  className,
}: {
  look: Look;
  label?: string;
  className?: string;
}): ReactNode {
  const icon = <Icon className={classes(TONE_TEXT[tone], Icon === LoaderCircle && 'animate-spin', className)} />;
  return label ? (
    <span role="img" aria-label={label} title={label} className="shrink-0">
      {icon}
    </span>
  ) : (
    icon
  );
}
