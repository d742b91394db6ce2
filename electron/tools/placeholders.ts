import { splitLines } from './numbered-lines.ts';

const COMMENT = /^(?:\{?\/\*+|\/\/+|#+|--|<!--|;+|%|\(\*|(?=[[(]?(?:\.{3}|…)))(.*?)(?:\*+\/\}?|-->|\*\))?$/;
const DOTS = /^[[(]?(\.{3}|…)/;
const CODE =
  '(code|file|class|functions?|methods?|implementation|content|logic|imports|tests|component|module|lines|config\\w*)';
const SAME = '(unchanged|the same( as before)?|as before|as is|as it was|omitted|goes here|here)';
/** After an ellipsis, one such word is enough. */
const HINT =
  /\b(rest|remaining|existing|unchanged|previous|original|same|other|omitted)\b|остальн|без изменений|прежн|существующ/i;
const PHRASES = [
  `^(the )?(rest|remainder) of (the |this |your )?(\\w+ )?${CODE}( (is |remains? |stays? )?${SAME})?$`,
  `^(the |all )?(rest|everything else|(remaining|existing|other|previous|original) (\\w+ )?${CODE}) (is |are |remains? |stays? )?${SAME}$`,
  `^(keep )?(the )?existing (code|implementation)$`,
  `^(${CODE} )?(unchanged|same as before|omitted for brevity)$`,
  '^остальн\\S+( \\S+){0,2} (без изменений|не меня\\S+|как (было|раньше))$',
].map((phrase) => new RegExp(phrase, 'i'));

/** A new comment such as "the rest is unchanged" that stands where code has gone, if there is one. */
export function findPlaceholder(before: string, after: string): string | undefined {
  const [oldLines, newLines] = [trimmedLines(before), trimmedLines(after)];
  if (oldLines.isSubsetOf(newLines)) return undefined;
  return [...newLines].find((line) => !oldLines.has(line) && isPlaceholder(line));
}

function trimmedLines(text: string): Set<string> {
  return new Set(
    splitLines(text)
      .map((line) => line.trim())
      .filter(Boolean),
  );
}

function isPlaceholder(line: string): boolean {
  // `...rest` and `...other,` are code.
  if (line.length > 200 || /^[[(]?\.{3}[\w$]\S*$|^[[(]?\.{3}[\w$].*[,;{(]$/.test(line)) return false;
  const comment = COMMENT.exec(line)?.[1]?.trim();
  if (!comment) return false;
  const words = comment.replace(/[.…()[\],]/g, '').trim();
  return (DOTS.test(comment) && HINT.test(comment)) || PHRASES.some((phrase) => phrase.test(words));
}
