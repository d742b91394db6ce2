/** NaN unless the text is one. Only separators of thousands go: `1,5` is a fraction, not 15. */
export function parseWholeNumber(text: string): number {
  const digits = text.trim().replace(/[\s,](?=\d{3}(?!\d))/g, '');
  return /^\d+$/.test(digits) ? Number(digits) : Number.NaN;
}
