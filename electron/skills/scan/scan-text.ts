import type { ScanRule } from '#shared/domain/skill-scan.ts';
import { hiddenCharacter, revealed } from './hidden-text.ts';

export interface ScannedText {
  file: string;
  lines: readonly string[];
  binary: boolean;
}

export interface Hit {
  rule: ScanRule;
  line: number;
  near?: string;
}

const RULES: [ScanRule, RegExp][] = [
  ['credentials', /\.ssh\b|\.aws[\\/]|\.netrc|id_rsa/],
  ['download-and-run', /\b(curl|wget)\b.{0,300}\|\s?(sudo )?(ba|z)?sh\b/],
  ['encoded-payload', /base64 (-d|--decode).{0,100}\|\s?(ba|z)?sh\b/],
  ['upload', /\bcurl\b.{0,300}( -T |[ =]@)/],
  ['destructive', /\brm -\w+ (\/|~|\$HOME)\/?(\s|$)/],
  ['shell-profile', />>? ?\S{0,30}\.(bashrc|zshrc|profile)/],
];

export async function* scanText({ lines }: ScannedText, signal?: AbortSignal): AsyncGenerator<Hit> {
  for (const [index, text] of lines.entries()) {
    signal?.throwIfAborted();
    const near = hiddenCharacter(text);
    if (near) yield { rule: 'hidden-unicode', line: index + 1, near };
    const plain = revealed(text);
    for (const [rule, pattern] of RULES) if (pattern.test(plain)) yield { rule, line: index + 1 };
  }
}
