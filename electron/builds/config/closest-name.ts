const LONGEST_COMPARED = 64;

/** Insertions, deletions, replacements and swaps of neighbours. */
function editDistance(from: string, to: string): number {
  let older: number[] = [];
  let previous = Array.from({ length: to.length + 1 }, (_, column) => column);
  const at = (row: number[], column: number): number => row[column] ?? Number.POSITIVE_INFINITY;
  for (let i = 1; i <= from.length; i++) {
    const row = [i];
    for (let j = 1; j <= to.length; j++) {
      const swapped = from[i - 1] === to[j - 2] && from[i - 2] === to[j - 1];
      const replaced = at(previous, j - 1) + (from[i - 1] === to[j - 1] ? 0 : 1);
      row.push(Math.min(at(previous, j) + 1, at(row, j - 1) + 1, swapped ? at(older, j - 2) + 1 : replaced, replaced));
    }
    [older, previous] = [previous, row];
  }
  return at(previous, to.length);
}

/** The name that `typed` is most likely a misspelling of, if any is near enough. */
export function closestName(typed: string, names: Iterable<string>): string | undefined {
  if (typed.length > LONGEST_COMPARED) return undefined;
  let best: string | undefined;
  let limit = typed.length < 5 ? 1 : 2;
  for (const name of names) {
    if (Math.abs(name.length - typed.length) > limit) continue;
    const distance = editDistance(typed.toLowerCase(), name.toLowerCase());
    if (distance > limit) continue;
    best = name;
    limit = distance - 1;
  }
  return best;
}
