import { clip, numberedLines, splitLines } from './numbered-lines.ts';

const MAX_SHOWN_LINES = 30;
const MAX_SHOWN_LENGTH = 6000;
const MAX_SHOWN_MATCHES = 5;
/** The start of a search is enough to find its place. */
const MAX_COMPARED_LINES = 12;
const MAX_COMPARED_LENGTH = 200;
const MAX_SCANNED_LINES = 20_000;

/** Why `search` is not in `text`, with the lines most like it. Both have LF. */
export function describeNoMatch(text: string, search: string): string {
  const lines = splitLines(text);
  const numbered = splitLines(search).every((line) => /^\s*\d+ ?\|/.test(line));
  const wanted = splitLines(search.replace(/^\n+/, '')).map((line) =>
    numbered ? line.replace(/^\s*\d+ ?\| ?/, '') : line,
  );
  const start = nearestStart(lines, wanted);
  if (start === undefined) return 'Nothing in the file is like it. Read the file, and copy the text exactly.';

  const hint = numbered ? 'Leave out the line numbers.' : difference(lines, wanted, start);
  const from = Math.max(0, start - 2);
  const shown = lines.slice(from, start + Math.min(wanted.length, MAX_SHOWN_LINES) + 2);
  return `${hint} The nearest text is:\n${clip(numberedLines(shown, from + 1), MAX_SHOWN_LENGTH)}`;
}

/** The first few of the places at `offsets`, each with the lines around its start. */
export function describeMatches(text: string, offsets: number[]): string {
  const lines = splitLines(text);
  const places = offsets.slice(0, MAX_SHOWN_MATCHES).map((offset) => text.slice(0, offset).split('\n').length - 1);
  const excerpts = [...new Set(places)].map((line) => {
    const from = Math.max(0, line - 1);
    return numberedLines(lines.slice(from, line + 2), from + 1);
  });
  return clip(excerpts.join('\n...\n'), MAX_SHOWN_LENGTH);
}

function difference(lines: string[], wanted: string[], start: number): string {
  const index = wanted.findIndex((line, at) => {
    const found = lines[start + at] ?? '';
    // A search may begin and end in the middle of a line.
    if (at === 0) return wanted.length === 1 ? !found.includes(line) : !found.endsWith(line);
    return at === wanted.length - 1 ? !found.startsWith(line) : found !== line;
  });
  const [found, sent] = [lines[start + index], wanted[index]];
  if (found === undefined || sent === undefined) return 'The line breaks around it differ.';
  const place = `Line ${start + index + 1}`;
  if (!squeeze(found).includes(squeeze(sent)) || squeeze(sent) === '') return `${place} differs.`;
  if (found.includes('\t') && !sent.includes('\t')) return `${place} has tabs where the search has spaces.`;
  if (!found.includes('\t') && sent.includes('\t')) return `${place} has spaces where the search has tabs.`;
  if (found.trimEnd() === sent.trimEnd()) return `${place} differs in the spaces at its end.`;
  return `${place} differs in ${found.trim() === sent.trim() ? 'its indentation' : 'whitespace or in where it ends'}.`;
}

function nearestStart(lines: string[], wanted: string[]): number | undefined {
  const patterns = wanted.slice(0, MAX_COMPARED_LINES).map(pairsOf);
  const first = lines.length > MAX_SCANNED_LINES ? Math.max(0, anchorLine(lines, wanted) - MAX_SCANNED_LINES / 2) : 0;
  const scanned = lines.slice(first, first + MAX_SCANNED_LINES);
  const scores = new Float32Array(scanned.length);
  scanned.forEach((line, index) => {
    const pairs = pairsOf(line);
    patterns.forEach((pattern, offset) => {
      if (offset <= index) scores[index - offset] = (scores[index - offset] ?? 0) + likeness(pattern, pairs);
    });
  });
  const best = scores.reduce((most, score) => Math.max(most, score), 0);
  return best > 0 ? first + scores.indexOf(best) : undefined;
}

/** Where to look in a huge file: at the longest line of the search that it has. */
function anchorLine(lines: string[], wanted: string[]): number {
  const texts = wanted.slice(0, MAX_COMPARED_LINES).map((line) => line.trim());
  for (const text of texts.sort((a, b) => b.length - a.length)) {
    const index = lines.findIndex((line) => line.includes(text));
    if (index >= 0) return index;
  }
  return 0;
}

/** Dice's coefficient, squared so that one line that is the same outweighs several that are vaguely alike. */
function likeness(a: Set<number>, b: Set<number>): number {
  let shared = 0;
  for (const pair of a) if (b.has(pair)) shared++;
  return shared === 0 ? 0 : ((2 * shared) / (a.size + b.size)) ** 2;
}

/** The pairs of neighbouring characters. */
function pairsOf(line: string): Set<number> {
  const text = squeeze(line.slice(0, MAX_COMPARED_LENGTH));
  const pairs = new Set<number>();
  for (let at = 0; at < text.length; at++) pairs.add((text.charCodeAt(at) << 14) ^ (text.charCodeAt(at + 1) || 0));
  return pairs;
}

function squeeze(text: string): string {
  return text.replace(/\s+/g, '');
}
