export type ScanRule = 'credentials';

export interface ScanFinding {
  /** From the skill's folder, with forward slashes. */
  file: string;
  /** From 1. */
  line: number;
  rule: ScanRule;
  /** That line's text, cut short, with hidden characters made visible. */
  excerpt: string;
}
