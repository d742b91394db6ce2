export type Tone = 'good' | 'bad' | 'warn' | 'accent' | 'plain';

export const TONE_TEXT: Record<Tone, string> = {
  good: 'text-good',
  bad: 'text-bad',
  warn: 'text-warn',
  accent: 'text-accent-ink',
  plain: 'text-faint',
};

export const TONE_SURFACE: Record<Tone, string> = {
  good: 'border-good/25 bg-good-soft',
  bad: 'border-bad/25 bg-bad-soft',
  warn: 'border-warn/25 bg-warn-soft',
  accent: 'border-accent/25 bg-accent-soft',
  plain: 'bg-inset',
};
