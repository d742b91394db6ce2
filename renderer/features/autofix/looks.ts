import {
  CircleAlert,
  CircleCheck,
  CircleStop,
  Dices,
  Equal,
  EyeOff,
  SkipForward,
  TrendingDown,
  TrendingUp,
  Unplug,
} from 'lucide-react';
import type { Outcome, Verdict } from '#shared/domain/autofix.ts';
import type { Look } from '../../ui/state-icon.tsx';

export const VERDICTS: Record<Verdict, Look> = {
  fixed: { icon: CircleCheck, tone: 'good' },
  progress: { icon: TrendingUp, tone: 'accent' },
  unchanged: { icon: Equal, tone: 'plain' },
  regressed: { icon: TrendingDown, tone: 'bad' },
  suspect: { icon: EyeOff, tone: 'warn' },
};

export const OUTCOMES: Record<Outcome, Look> = {
  fixed: { icon: CircleCheck, tone: 'good' },
  stuck: { icon: CircleAlert, tone: 'warn' },
  flaky: { icon: Dices, tone: 'warn' },
  environment: { icon: Unplug, tone: 'warn' },
  cancelled: { icon: CircleStop, tone: 'plain' },
  skipped: { icon: SkipForward, tone: 'plain' },
};
