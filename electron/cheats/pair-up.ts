/** Bounds the work on a change with thousands of like items. */
const MAX_CANDIDATES = 200;

export interface Round<Item> {
  /** Only items with the same key are paired. */
  by(item: Item): string;
  accept?(one: Item, other: Item): boolean;
}

/** Gives each of `these` at most one of `those`, by the surest round first. */
export function pairUp<Item>(
  these: readonly Item[],
  those: readonly Item[],
  rounds: readonly Round<Item>[],
): { pairs: [Item, Item][]; unpaired: Item[]; spare: Item[] } {
  const pairs: [Item, Item][] = [];
  const spare = new Set(those);
  let unpaired = [...these];
  for (const round of rounds) {
    if (unpaired.length === 0) break;
    const groups = Map.groupBy(spare, (item) => round.by(item));
    unpaired = unpaired.filter((one) => {
      const group = groups.get(round.by(one)) ?? [];
      const other = group.slice(0, MAX_CANDIDATES).find((candidate) => round.accept?.(one, candidate) ?? true);
      if (other === undefined) return true;
      group.splice(group.indexOf(other), 1);
      spare.delete(other);
      pairs.push([one, other]);
      return false;
    });
  }
  return { pairs, unpaired, spare: [...spare] };
}
