const FILLERS = new Set('a an the and or of for in on to with skill skills mcp и в на для'.split(' '));

export function keywordsOf(text: string): string[] {
  const words = text.toLowerCase().match(/[\p{L}\p{N}][\p{L}\p{N}+#]*/gu) ?? [];
  return [...new Set(words)].filter((word) => !FILLERS.has(word));
}

/** How many of the keywords `text` has. Longer words may end differently, as "draws" and "drawing" do. */
export function relevance(keywords: readonly string[], text: string): number {
  const words = keywordsOf(text);
  const alike = (a: string, b: string): boolean => {
    const stem = Math.max(4, Math.min(a.length, b.length) - 2);
    return a.slice(0, stem) === b.slice(0, stem);
  };
  return keywords.filter((keyword) => words.some((word) => alike(word, keyword))).length;
}
