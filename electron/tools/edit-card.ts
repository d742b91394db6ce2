import { structuredPatch } from 'diff';
import type { ToolCard } from '#shared/domain/chat.ts';
import { toLf } from './line-ends.ts';
import { splitLines } from './numbered-lines.ts';

/** Past this many changed lines, finding the smallest diff would stall the app. */
const MAX_EDIT_LENGTH = 2000;

export type EditCard = Extract<ToolCard, { kind: 'edit' }>;

export function editCard(path: string, before: string, after: string): EditCard {
  const options = { context: 3, maxEditLength: MAX_EDIT_LENGTH };
  const hunks = structuredPatch('', '', toLf(before), toLf(after), '', '', options)?.hunks ?? [
    wholeFile(before, after),
  ];
  const range = (start: number, count: number): string => `${count === 0 ? start - 1 : start},${count}`;
  const lines = hunks.flatMap((hunk) => [
    `@@ -${range(hunk.oldStart, hunk.oldLines)} +${range(hunk.newStart, hunk.newLines)} @@`,
    ...hunk.lines,
  ]);
  const count = (sign: string): number => lines.filter((line) => line.startsWith(sign)).length;
  return { kind: 'edit', path, patch: lines.join('\n'), linesAdded: count('+'), linesRemoved: count('-') };
}

function wholeFile(before: string, after: string) {
  const [removed, added] = [splitLines(before), splitLines(after)];
  const lines = [...removed.map((line) => `-${line}`), ...added.map((line) => `+${line}`)];
  return { oldStart: 1, oldLines: removed.length, newStart: 1, newLines: added.length, lines };
}
