/** Bounds the work on a change with thousands of like items: past this many refusals, each gets one candidate. */
const MAX_REFUSALS = 5000;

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
    // Reversed, so that the first candidate is the cheapest to take out.
    const groups = Map.groupBy([...spare].reverse(), (item) => round.by(item));
    let refusals = 0;
    unpaired = unpaired.filter((one) => {
      const group = groups.get(round.by(one)) ?? [];
      let at = group.length - 1;
      for (let next = group[at]; next !== undefined && round.accept?.(one, next) === false; next = group[--at]) {
        if (++refusals > MAX_REFUSALS) return true;
      }
      const [other] = at < 0 ? [] : group.splice(at, 1);
      if (other === undefined) return true;
      spare.delete(other);
      pairs.push([one, other]);
      return false;
    });
  }
  return { pairs, unpaired, spare: [...spare] };
}
