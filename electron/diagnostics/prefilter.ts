import type { LineForm } from './family.ts';

/** The indexes, in order, of the forms that may match a line. */
export type Prefilter = (line: string) => readonly number[];

const NONE: readonly number[] = [];
/** An escape, a character class, or the start of a capturing group. */
const TOKEN = /\\.|\[(?:\\.|[^\]\\])*\]|\((?!\?)/g;
/** A pattern's first character, when that is a plain one and not optional. */
const FIRST = /^\^(?:([\w =>#:-])|\\([[*.]))(?![?*]|\{0)/;

/** One test for all of these patterns' starts. */
function anyStart(patterns: RegExp[]): RegExp {
  const ungrouped = ({ source }: RegExp): string => source.replace(TOKEN, (token) => (token === '(' ? '(?:' : token));
  return new RegExp(`^(?:${patterns.map((pattern) => ungrouped(pattern).slice(1)).join('|')})`);
}

/** Built from the forms themselves, so that it cannot fall behind them. Most lines take two tests in place of 130. */
export function createPrefilter(forms: LineForm[]): Prefilter {
  const all = forms.map((_, index) => index);
  const hints = [...new Set(forms.flatMap(({ hint }) => hint ?? []))];
  const anyHint = new RegExp(hints.map(({ source }) => source).join('|'));
  const hinted = new Map<number, number[]>();

  const anchored = forms.filter(({ hint }) => !hint).map(({ pattern }) => pattern);
  const firsts = anchored.map(({ source }) => FIRST.exec(source)?.[0].at(-1));
  const anyFirst = anyStart(anchored.filter((_, index) => firsts[index] === undefined));
  const starts = Array.from({ length: 128 }, (_, code) => {
    const first = String.fromCharCode(code);
    return firsts.includes(first)
      ? anyStart(anchored.filter((_, index) => (firsts[index] ?? first) === first))
      : anyFirst;
  });

  function withHints(line: string): readonly number[] {
    const found = hints.reduce((bits, hint, index) => (hint.test(line) ? bits | (1 << index) : bits), 0);
    const has = (hint: RegExp | undefined): boolean => hint !== undefined && (found & (1 << hints.indexOf(hint))) !== 0;
    const indexes = hinted.get(found) ?? all.filter((index) => has(forms[index]?.hint));
    hinted.set(found, indexes);
    return indexes;
  }

  return (line) => {
    if (line === '') return NONE;
    if ((starts[line.charCodeAt(0)] ?? anyFirst).test(line)) return all;
    return anyHint.test(line) ? withHints(line) : NONE;
  };
}
