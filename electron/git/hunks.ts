import type { GitHunk, LineRange } from '#shared/domain/git.ts';

/** As in git: changes whose three lines of context would touch are one hunk. */
const LONGEST_GAP = 6;
const COMPARING_TIME_MS = 500;

/** The lines with their ends, a character for each byte, so that joining them gives back the very same bytes. */
export function splitLines(content: Buffer, encoding = ''): string[] {
  const bytes = content.toString('latin1');
  // In UTF-16 the byte of a line feed is also half of other characters.
  const feed = { 'utf-16le': '\n\0', 'utf-16be': '\0\n' }[encoding] ?? '\n';
  const lines: string[] = [];
  let start = 0;
  for (let at = bytes.indexOf(feed); at !== -1; at = bytes.indexOf(feed, at + 1)) {
    if (at % feed.length !== 0) continue;
    lines.push(bytes.slice(start, at + feed.length));
    start = at + feed.length;
  }
  return start < bytes.length ? [...lines, bytes.slice(start)] : lines;
}

/** None when the versions are too far apart to compare in time. */
export async function findHunks(before: string[], after: string[]): Promise<GitHunk[]> {
  const { diffArrays } = await import('diff');
  const hunks: GitHunk[] = [];
  const at = { before: 0, after: 0 };
  for (const { added, removed, count } of diffArrays(before, after, { timeout: COMPARING_TIME_MS }) ?? []) {
    let hunk = hunks.at(-1);
    if ((added || removed) && (!hunk || at.before - hunk.before.start - hunk.before.count > LONGEST_GAP)) {
      hunk = { before: { start: at.before, count: 0 }, after: { start: at.after, count: 0 } };
      hunks.push(hunk);
    }
    if (!added) at.before += count;
    if (!removed) at.after += count;
    if (!hunk || !(added || removed)) continue;
    hunk.before.count = at.before - hunk.before.start;
    hunk.after.count = at.after - hunk.after.start;
  }
  return hunks;
}

export function linesIn(lines: string[], { start, count }: LineRange): string[] {
  return lines.slice(start, start + count);
}

export function replaceLines(lines: string[], { start, count }: LineRange, replacement: string[]): Buffer {
  return Buffer.from([...lines.slice(0, start), ...replacement, ...lines.slice(start + count)].join(''), 'latin1');
}

/** What the unified diff of one file makes of `before`. */
export function applyPatch(before: Buffer, patch: Buffer): Buffer {
  const old = splitLines(before);
  const lines = splitLines(patch);
  const result: string[] = [];
  let taken: number | undefined;
  for (const [index, line] of lines.entries()) {
    const header = /^@@ -(\d+)(?:,(\d+))? /.exec(line);
    if (header) {
      const count = Number(header[2] ?? 1);
      // An empty range names the line before it.
      const start = Number(header[1]) - (count === 0 ? 0 : 1);
      result.push(old.slice(taken, start).join(''));
      taken = start + count;
    } else if (taken !== undefined && /^[ +]/.test(line)) {
      result.push(line.slice(1, lines[index + 1]?.startsWith('\\') ? -1 : undefined));
    }
  }
  return Buffer.from(result.join('') + old.slice(taken).join(''), 'latin1');
}
