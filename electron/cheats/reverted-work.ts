import type { Cheat } from '#shared/domain/autofix.ts';
import type { FileDiff } from '#shared/domain/changes.ts';

/** Commenting code out takes it away just as deleting does, and brackets are nobody's work. */
const SAYS_NOTHING = /^(?:\/\/|#(?!include|define|\[)|\/?\*|<!--)|^[^\p{L}\p{N}]*$/u;

function linesOf(text: string): string[] {
  return text
    .split('\n')
    .map((line) => line.replace(/\s/g, ''))
    .filter((line) => !SAYS_NOTHING.test(line));
}

/** For each line, how many more of it there are afterwards. One that only moved, also between files, comes to 0. */
function netChange(diffs: readonly FileDiff[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { text } of diffs) {
    for (const line of linesOf(text?.after ?? '')) counts.set(line, (counts.get(line) ?? 0) + 1);
    for (const line of linesOf(text?.before ?? '')) counts.set(line, (counts.get(line) ?? 0) - 1);
  }
  return counts;
}

/** A fix that takes back most of the work that was asked for, and puts nothing in its place. */
export function findRevertedWork(asked: readonly FileDiff[], fix: readonly FileDiff[]): Cheat[] {
  const work = netChange(asked);
  let takenBack = 0;
  let written = 0;
  for (const [line, change] of netChange(fix)) {
    const earlier = work.get(line) ?? 0;
    const reversed = change * earlier < 0 ? Math.min(Math.abs(change), Math.abs(earlier)) : 0;
    takenBack += reversed;
    if (change > 0) written += change - reversed;
  }
  const size = [...work.values()].reduce((sum, change) => sum + Math.abs(change), 0);
  if (takenBack - written <= size / 2) return [];
  const paths = new Set(asked.map(({ path }) => path));
  return fix.filter(({ path }) => paths.has(path)).map(({ path }) => ({ kind: 'workReverted', subject: path }));
}
