import { diff3Merge, diffIndices } from 'node-diff3';

/** The merge is quadratic at worst, and runs on the main thread. */
const MAX_DIFFERING_LINES = 20_000;
/** Pairs of equal lines, which are what it has to try. Only a large table of a few values has this many. */
const MAX_PAIRS = 40_000_000;

export interface Reverted {
  content: Uint8Array;
  /** Part of the edit stays, because the user has changed the same lines since. */
  conflict: boolean;
}

/** Latin-1 maps each byte to one character, so lines of any encoding come back as they were. */
function linesOf(content: Uint8Array): string[] {
  return (
    Buffer.from(content)
      .toString('latin1')
      .match(/[^\n]*\n|[^\n]+/g) ?? []
  );
}

function isUtf16(content: Uint8Array): boolean {
  return (content[0] === 0xff && content[1] === 0xfe) || (content[0] === 0xfe && content[1] === 0xff);
}

/** In UTF-16 a line feed is two bytes, and the byte 0x0a is also half of other characters. */
function utf16LinesOf(content: Uint8Array): string[] {
  const feed = content[0] === 0xff ? '\n\0' : '\0\n';
  const text = Buffer.from(content).toString('latin1');
  const lines: string[] = [];
  let start = 0;
  for (let at = 0; at < text.length; at += 2) {
    if (!text.startsWith(feed, at)) continue;
    lines.push(text.slice(start, at + 2));
    start = at + 2;
  }
  return start < text.length ? [...lines, text.slice(start)] : lines;
}

function commonLength(versions: string[][], limit: number, at: (count: number) => number): number {
  let count = 0;
  while (count < limit && new Set(versions.map((lines) => lines.at(at(count)))).size === 1) count++;
  return count;
}

function equalPairs(some: string[], others: string[]): number {
  const byText = Map.groupBy(some, (line) => line);
  return others.reduce((sum, line) => sum + (byText.get(line)?.length ?? 0), 0);
}

export function differsInLayoutOnly(before: string, after: string): boolean {
  const bare = (text: string): string => text.replace(/[\s;]|,(?=\s*[)\]}>])/g, '').replaceAll("'", '"');
  return bare(before) === bare(after);
}

/** A formatter's pass over lines that the edit itself wrote does not make them the user's. */
function withoutReformatting(present: string[], after: string[], before: string[]): string[] {
  const written = diffIndices(before, after).map(({ buffer2 }) => buffer2);
  return diffIndices(after, present).reduceRight((lines, { buffer1: [at, length], buffer2, ...hunk }) => {
    const isOwn = length > 0 && written.some(([from, count]) => from <= at && at + length <= from + count);
    const reformatted = isOwn && differsInLayoutOnly(hunk.buffer1Content.join(''), hunk.buffer2Content.join(''));
    return reformatted
      ? [...lines.slice(0, buffer2[0]), ...hunk.buffer1Content, ...lines.slice(buffer2[0] + buffer2[1])]
      : lines;
  }, present);
}

/** Takes the edit from `before` to `after` out of `present`. Where the two overlap, the present text wins. */
export function revertEdit(present: Uint8Array, before: Uint8Array, after: Uint8Array): Reverted {
  const contents = [present, after, before];
  const utf16 = contents.every(isUtf16);
  if (!utf16 && contents.some((content) => content.includes(0))) return { content: present, conflict: true };

  const versions = contents.map(utf16 ? utf16LinesOf : linesOf);
  const shortest = Math.min(...versions.map(({ length }) => length));
  const head = commonLength(versions, shortest, (count) => count);
  const tail = commonLength(versions, shortest - head, (count) => -1 - count);
  const [mine = [], base = [], theirs = []] = versions.map((lines) => lines.slice(head, lines.length - tail));
  if (base.length > MAX_DIFFERING_LINES || [mine, theirs].some((lines) => equalPairs(base, lines) > MAX_PAIRS))
    return { content: present, conflict: true };

  const regions = diff3Merge(withoutReformatting(mine, base, theirs), base, theirs, { excludeFalseConflicts: true });
  const merged = regions.flatMap((region) => region.ok ?? region.conflict?.a ?? []);
  const whole = versions[0] ?? [];
  const text = [...whole.slice(0, head), ...merged, ...whole.slice(whole.length - tail)].join('');
  return { content: Buffer.from(text, 'latin1'), conflict: regions.some((region) => region.conflict) };
}
