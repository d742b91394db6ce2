/** The text of each is `scan:RULE` in the catalogues. */
export type ScanRule =
  | 'credentials'
  | 'download-and-run'
  | 'encoded-payload'
  | 'upload'
  | 'remote-shell'
  | 'destructive'
  | 'shell-profile'
  | 'autostart'
  | 'weakened-security'
  | 'hidden-unicode'
  | 'deceptive-instruction'
  | 'link-outside'
  | 'opaque-file'
  | 'not-scanned';

export interface ScanFinding {
  /** From the skill's folder, with forward slashes. */
  file: string;
  /** From 1. */
  line: number;
  rule: ScanRule;
  /** That line's text, cut short, with hidden characters made visible. Empty when the whole file is meant. */
  excerpt: string;
}
