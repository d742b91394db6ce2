const MAX_LINE_LENGTH = 2000;

/** How a model is shown source: `12 | text`. A very long line is cut, and says so. */
export function numberedLines(lines: string[], firstLine: number): string {
  return lines.map((line, index) => `${firstLine + index} | ${clip(line, MAX_LINE_LENGTH)}`).join('\n');
}

export function clip(text: string, length: number): string {
  if (text.length <= length) return text;
  const kept = text.slice(0, length).replace(/[\uD800-\uDBFF]$/, '');
  return `${kept} [cut: ${text.length - kept.length} more characters]`;
}

/** Without their ends. A final newline starts no further line. */
export function splitLines(text: string): string[] {
  return text === '' ? [] : text.replace(/\r?\n$/, '').split(/\r?\n/);
}
