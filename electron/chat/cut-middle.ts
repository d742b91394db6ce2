/** Keeps the start, and more of the end, where a command says how it went. */
export function cutMiddle(text: string, limit: number, note = ''): string {
  if (text.length <= limit) return text;
  const head = Math.floor(limit / 3);
  const cut = `\n[… the middle is left out${note} …]\n`;
  return text.slice(0, head).toWellFormed() + cut + text.slice(head - limit).toWellFormed();
}
