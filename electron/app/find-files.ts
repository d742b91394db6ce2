const MOST_FOUND = 30;

function isSubsequence(letters: string, text: string): boolean {
  let from = 0;
  for (const letter of letters) {
    from = text.indexOf(letter, from) + 1;
    if (from === 0) return false;
  }
  return true;
}

/** Lower is better. Undefined: no match. */
function rank(file: string, query: string): number | undefined {
  const name = file.slice(file.lastIndexOf('/') + 1);
  if (name.startsWith(query)) return 0;
  if (name.includes(query)) return 1;
  if (file.includes(query)) return 2;
  return isSubsequence(query, file) ? 3 : undefined;
}

/** The files that best match what is typed after an `@`: by name before by path, and short paths first. */
export function findFiles(files: Iterable<string>, typed: string): string[] {
  const fold = (text: string): string => text.normalize().toLowerCase();
  const query = fold(typed.trim()).replaceAll('\\', '/');
  const found: { file: string; rank: number }[] = [];
  for (const file of files) {
    const score = rank(fold(file), query);
    if (score !== undefined) found.push({ file, rank: score });
  }
  found.sort((a, b) => a.rank - b.rank || a.file.length - b.file.length || (a.file < b.file ? -1 : 1));
  return found.slice(0, MOST_FOUND).map(({ file }) => file);
}
