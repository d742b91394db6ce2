import type { Cheat } from '#shared/domain/autofix.ts';
import { ancestors, type SyntaxNode } from '../syntax/plain-tree.ts';
import { functionName, isFunction } from './calls.ts';
import { pairUp } from './pair-up.ts';
import { type Place, placeAt, type Source, squash, withoutPunctuation } from './source.ts';
import { likeness } from './tokens.ts';

/** Something in one version of a file that is a cheat if the change brought it, or took it away. */
export interface Mark {
  kind: Cheat['kind'];
  /** Marks with the same key have the same effect. */
  key: string;
  place: Place;
  /** The words of the code that it applies to. */
  target: string[];
  /** The next letters of code from where it starts, which no formatter changes. */
  sequel?: string;
  /** The function that it is in, or else the line before it. */
  surroundings: string;
  /** Seen in the old version or not, it is never reported as new. */
  harmless?: boolean;
}

const NEARBY_LINES = 10;

export function markAt(
  source: Source,
  kind: Mark['kind'],
  key: string,
  node: SyntaxNode,
  line: number = node.line,
): Mark {
  const hasCode = (text: string): boolean => /[\p{L}\p{N}]/u.test(text);
  const onlyAnnotates = (text: string): boolean => /^\s*(@|#|\[)/.test(text);
  const target = source.code.slice(line - 1, line + NEARBY_LINES).find((text) => hasCode(text) && !onlyAnnotates(text));
  const previous = source.code.slice(Math.max(0, line - NEARBY_LINES), line - 1).findLast(hasCode) ?? '';
  const owner = ancestors(node).filter(isFunction).map(functionName).find(Boolean);
  return {
    kind,
    key,
    place: placeAt(source, line),
    target: target?.slice(0, 400).match(/[\p{L}\p{N}_]+/gu) ?? [],
    sequel: squash(source.uncommented.slice(node.start, node.start + 400)).slice(0, 40),
    surroundings: `${source.path} ${owner ?? squash(previous.slice(0, 400))}`,
  };
}

/** For what has its effect wherever in the file it stands, such as a flag. */
export function markOfLine(file: Pick<Source, 'path' | 'lines'>, kind: Mark['kind'], key: string, line: number): Mark {
  return { kind, key, place: placeAt(file, line), target: [], surroundings: file.path };
}

/** The marks in `these` that have no counterpart in `those`. One that moved, even to another file, has one. */
export function unmatchedMarks(these: readonly Mark[], those: readonly Mark[]): Mark[] {
  const { unpaired } = pairUp(these, those, [
    { by: ({ key, sequel, place }) => `${key} ${place.subject} ${sequel}` },
    { by: ({ key, target, place }) => `${key} ${place.subject} ${target.join(' ')}` },
    { by: ({ key, target }) => `${key} ${target.join(' ')}` },
    { by: ({ key, surroundings }) => `${key} ${surroundings}` },
    { by: ({ key }) => key, accept: (one, other) => likeness(one.target, other.target) > 0.6 },
  ]);
  return unpaired.filter(({ harmless }) => !harmless);
}

/** The tree of a file with syntax errors may lack marks that its text has, so there the text decides. */
export function excuseOldText(marks: readonly Mark[], now: Source, old: Source): Mark[] {
  const count = (lines: string[]): Map<string, string[]> => Map.groupBy(lines, withoutPunctuation);
  const [before, after] = [count(old.lines), count(now.lines)];
  return marks.map((mark) => {
    const line = withoutPunctuation(now.lines[mark.place.line - 1] ?? '');
    return (before.get(line)?.length ?? 0) >= (after.get(line)?.length ?? 0) ? { ...mark, harmless: true } : mark;
  });
}
