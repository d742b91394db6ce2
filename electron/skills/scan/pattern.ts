/**
 * A case-blind pattern, laid out over several lines: a line break and the indent after it are dropped, and `<gap>` is
 * up to 300 characters. A pattern sees at most `WINDOW` characters at a time, which bounds its cost.
 */
export function pattern(parts: TemplateStringsArray, ...inserts: RegExp[]): RegExp {
  const source = String.raw(parts, ...inserts.map((insert) => `(?:${insert.source})`));
  return new RegExp(source.replace(/\n */g, '').replaceAll('<gap>', '.{0,300}?'), 'i');
}

const WINDOW = 1200;

/** The text in overlapping pieces, so that whatever is half as long as a piece lies whole in one. */
export function* windowsOf(text: string): Generator<string> {
  for (let start = 0; start === 0 || start + WINDOW / 2 < text.length; start += WINDOW / 2) {
    yield text.slice(start, start + WINDOW);
  }
}
