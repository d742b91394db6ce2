const NEGATION = /(?<![\p{L}'’])(not|no|never|without|avoid|cannot|\p{L}+n['’]t|не|ни|без|нельзя|никогда)\s(\S+\s)?$/iu;
const LETTER = /[\p{L}\p{N}]/u;
/** These scripts put no spaces between words. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;
const CLAUSE_END = /[.,;:!?\n](?=\s|$)|\n/;

const tidy = (text: string): string => text.normalize('NFC').replace(/\s+/g, ' ');

function splitsWord(text: string, at: number): boolean {
  return [text[at - 1] ?? '', text[at] ?? ''].every((side) => LETTER.test(side) && !UNSPACED.test(side));
}

export function hasWords(text: string): boolean {
  return LETTER.test(text);
}

/** Whether these are the user's very words. Only line breaks may differ, and a "not" just before them belongs to them. */
export function isQuoted(condition: string, said: readonly string[]): boolean {
  const quote = tidy(condition).trim();
  if (!hasWords(quote)) return false;
  return said.map(tidy).some((text) => {
    for (let at = text.indexOf(quote); at >= 0; at = text.indexOf(quote, at + 1)) {
      const lead =
        text
          .slice(Math.max(0, at - 80), at)
          .split(CLAUSE_END)
          .at(-1) ?? '';
      const negated = NEGATION.test(lead) && !/\s(and|but|or|и|а|но|или)\s$/i.test(lead);
      if (!negated && !splitsWord(text, at) && !splitsWord(text, at + quote.length)) return true;
    }
    return false;
  });
}
