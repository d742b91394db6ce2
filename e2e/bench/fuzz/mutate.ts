import type { Random } from './random.ts';
import type { Sample, Target } from './target.ts';

const AWKWARD = [
  ...' \t\n\r\0\b"\'`\\/()[]{}<>$#*?&|;:,.=-@%~'.split(''),
  ...'\r\n \x1b[31m \x1b[2K \x1b[1A \x1b]8;; \uFEFF \u2028 \u00A0 я 😀 ../ $& __proto__ constructor toString'.split(
    ' ',
  ),
];
const NUMBERS = ['0', '-1', '1', '007', '1.2.3', '1e9', '4294967296', '9'.repeat(30), '9'.repeat(400)];

interface Site {
  text: string;
  at: number;
  random: Random;
  /** From the target's syntax, or a character that often breaks one. */
  word: () => string;
  /** A stretch of any sample. */
  borrowed: () => string;
}

const insert = ({ text, at }: Site, piece: string): string => text.slice(0, at) + piece + text.slice(at);
const withLines = ({ text, random }: Site, change: (lines: string[], row: number) => unknown): string => {
  const lines = text.split('\n');
  change(lines, random.below(lines.length));
  return lines.join('\n');
};
/** Replaces one of the matches. */
const swap = ({ text, random }: Site, pattern: RegExp, piece: string): string => {
  const matches = [...text.matchAll(pattern)];
  const match = matches[random.below(matches.length)];
  return text.slice(0, match?.index ?? 0) + piece + text.slice(match ? match.index + match[0].length : 0);
};

const MUTATIONS: ((site: Site) => string)[] = [
  (site) => insert(site, site.word()),
  (site) => insert(site, site.borrowed()),
  (site) => insert(site, site.word().repeat(site.random.below(300))),
  (site) => insert(site, site.text.slice(site.at, site.at + site.random.below(20)).repeat(site.random.below(50))),
  (site) => swap(site, /\d+/g, site.random.pick(NUMBERS)),
  (site) => swap(site, /\w+/g, site.word()),
  (site) => swap(site, /\W/g, site.word()),
  ({ text, at, random }) => text.slice(0, at) + text.slice(at + random.below(30)),
  ({ text, at }) => text.slice(0, at),
  (site) => withLines(site, (lines, row) => lines.splice(row, 1)),
  (site) => withLines(site, (lines, row) => lines.splice(row, 0, site.random.pick(lines))),
  (site) => withLines(site, (lines, row) => lines.splice(row, 0, site.borrowed())),
];

/** A sample after a few mutations or, one time in ten, a text that is made of words and stretches alone. */
export function varied({ samples, words = [] }: Target, random: Random): Sample {
  const word = (): string => random.pick(words.length > 0 && random.below(2) === 0 ? words : AWKWARD);
  const borrowed = (): string => {
    const { text } = random.pick(samples);
    const start = text.lastIndexOf('\n', random.below(text.length)) + 1;
    return text.slice(start, start + random.below(400));
  };
  const sample = random.pick(samples);
  let { text } = sample;
  if (random.below(10) === 0) {
    text = Array.from({ length: random.below(40) }, () => (random.below(4) === 0 ? borrowed() : word())).join('');
  }
  for (let left = 1 + random.below(4); left > 0; left--)
    text = random.pick(MUTATIONS)({ text, at: random.below(text.length + 1), random, word, borrowed });
  // Text reaches the parsers through a decoder, which lets no half of a character through.
  return { ...sample, text: text.toWellFormed() };
}
