function fold(text: string): string {
  return text.toLowerCase().replaceAll('ё', 'е');
}

export function holdsEveryWord(text: string, query: string): boolean {
  const folded = fold(text);
  return fold(query)
    .split(/\s+/)
    .every((word) => folded.includes(word));
}
