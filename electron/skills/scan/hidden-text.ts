const EXCERPT_LENGTH = 200;
const INVISIBLE = /[\p{Cc}\p{Default_Ignorable_Code_Point}\p{Zl}\p{Zp}]/gu;
const SUSPECT = /[\x08\x1b\p{Default_Ignorable_Code_Point}]/u;

/** Where invisible characters do their proper job. */
const PROPER = [
  // The flags of England, Scotland and Wales.
  /\u{1F3F4}\u{E0067}\u{E0062}[\u{E0061}-\u{E007A}]{3}\u{E007F}/gu,
  /(?<=\p{Emoji})(?:[\uFE0E\uFE0F]|\uFE0F?\u200D(?=\p{Emoji}))(?!\u200D)/gu,
  // One joiner, direction mark or glyph variant beside a letter of a script that needs them.
  /(?<=(?![\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{DI}])[\p{L}\p{M}])[\p{Variation_Selector}\u200B-\u200F\u061C\u180E]/gu,
  /(?<=\p{L})\u00AD(?=\p{L})/gu,
  // Colours in a saved terminal log, except the one that conceals.
  /\x1b\[(?!0?8m)[\d;]{0,20}m/g,
  /^\uFEFF/g,
];
const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}]/u;
/** Text pasted from a web page often brings one of these along. */
const STRAY = /(?<![a-z])[\uFE0F\u200B\u200E\uFEFF]|[\uFE0F\u200B\u200E\uFEFF](?![a-z])/i;

/** The first character of the line that hides or reorders text, if there is one. */
export function hiddenCharacter(line: string): string | undefined {
  if (!SUSPECT.test(line)) return undefined;
  let rest = PROPER.reduce((text, proper) => text.replace(proper, '.'), line);
  if (RIGHT_TO_LEFT.test(line)) rest = rest.replace(/[\u200E\u200F]/g, '');
  return SUSPECT.exec(rest.replace(STRAY, '').replace(STRAY, ''))?.[0];
}

/** As a model reads it: tag characters spelled out, look-alike forms folded, and the invisible dropped. */
export function revealed(line: string): string {
  if (/^[\t -~]*$/.test(line)) return line;
  return spellTags(line)
    .normalize('NFKC')
    .replace(/\p{Default_Ignorable_Code_Point}/gu, '')
    .replace(/[‘’]/g, "'")
    .replace(/\p{L}{2,40}/gu, (word) => (/[a-z]/i.test(word) ? word.replace(/[^a-z]/gi, asLatin) : word));
}

/** A long line is cut around `near`, so that padding cannot push the point out of view. */
export function excerptOf(line: string, near = ''): string {
  const text = line.replace(/[ \t]+/g, ' ').trim();
  const found = text.length > EXCERPT_LENGTH ? text.indexOf(near) : 0;
  const start = Math.max(0, found - EXCERPT_LENGTH / 4);
  const end = start + EXCERPT_LENGTH;
  const shown = text
    .slice(start, end)
    .toWellFormed()
    .replace(/[\u{E0020}-\u{E007E}]+/gu, (tags) => `⟦${spellTags(tags)}⟧`)
    .replace(INVISIBLE, (char) => `<U+${char.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}>`);
  const cut = end < text.length || shown.length > 2 * EXCERPT_LENGTH;
  return `${start > 0 ? '…' : ''}${shown.slice(0, 2 * EXCERPT_LENGTH).toWellFormed()}${cut ? '…' : ''}`;
}

function asLatin(letter: string): string {
  return 'aceijopsxyaov'['асеіјорѕхуαον'.indexOf(letter.toLowerCase())] ?? letter;
}

function spellTags(text: string): string {
  return text.replace(/[\u{E0020}-\u{E007E}]/gu, (tag) => String.fromCharCode((tag.codePointAt(0) ?? 0) - 0xe0000));
}
