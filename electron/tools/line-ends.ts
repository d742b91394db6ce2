import { diffArrays } from 'diff';

/** Past this many changed lines, a rewrite is not worth aligning with what it replaces. */
const MAX_ALIGNED_CHANGES = 2000;

export function toLf(text: string): string {
  return text.replaceAll('\r\n', '\n');
}

/** The line end that most lines have. */
export function usualLineEnd(text: string): string {
  const crlf = text.length - toLf(text).length;
  return crlf * 2 > text.split('\n').length - 1 ? '\r\n' : '\n';
}

/** Where the character at `offset` in `toLf(text)` starts in `text`. */
export function offsetBeforeLf(text: string, offset: number): number {
  let result = offset;
  for (let at = text.indexOf('\r\n'); at >= 0 && at < result; at = text.indexOf('\r\n', at + 2)) result++;
  return result;
}

/** Gives `next`, which has LF, the line ends of `previous`: each line that stays, or is replaced, keeps its own. */
export function withLineEndsOf(previous: string, next: string, usual: string): string {
  const ends = previous.match(/\r?\n/g) ?? [];
  if (new Set(ends).size <= 1) return next.replaceAll('\n', ends[0] ?? usual);

  const [oldLines, newLines] = [toLf(previous).split('\n'), next.split('\n')];
  const changes = diffArrays(oldLines, newLines, { maxEditLength: MAX_ALIGNED_CHANGES }) ?? [];
  const chosen: (string | undefined)[] = [];
  let position = 0;
  let replaced: string[] = [];
  for (const { added, removed, count } of changes) {
    const own = added ? replaced : ends.slice(position, position + count);
    if (!added) position += count;
    replaced = removed ? own : [];
    for (let line = 0; line < count && !removed; line++) chosen.push(own[line]);
  }
  let line = 0;
  return next.replace(/\n/g, () => chosen[line++] ?? usual);
}

/** `next`, ending in a newline exactly if `previous` does. */
export function withFinalNewlineOf(previous: string, next: string): string {
  if (previous === '' || next === '' || previous.endsWith('\n') === next.endsWith('\n')) return next;
  if (previous.endsWith('\n')) return next + (previous.endsWith('\r\n') ? '\r\n' : '\n');
  return next.replace(/\r?\n$/, '');
}
