export interface Ordering<Item> {
  /** Each item after all that it needs, and otherwise as given. The need that closes a cycle is passed over. */
  ordered: Item[];
  /** The names along each cycle, the first repeated at the end. */
  cycles: string[][];
}

export function dependencyOrder<Item extends { name: string; needs: string[] }>(items: Item[]): Ordering<Item> {
  const byName = new Map(items.map((item) => [item.name, item]));
  const ordered = new Set<Item>();
  const cycles: string[][] = [];
  const trail: string[] = [];
  const visit = (item: Item | undefined): void => {
    if (!item || ordered.has(item)) return;
    if (trail.includes(item.name)) {
      cycles.push([...trail.slice(trail.indexOf(item.name)), item.name]);
      return;
    }
    trail.push(item.name);
    for (const name of item.needs) visit(byName.get(name));
    trail.pop();
    ordered.add(item);
  };
  for (const item of items) visit(item);
  return { ordered: [...ordered], cycles };
}

/** In dependency order, with only those needs that exist and close no cycle. */
export function withoutCycles<Item extends { name: string; needs: string[] }>(items: Item[]): Item[] {
  const earlier = new Set<string>();
  return dependencyOrder(items).ordered.map((item) => {
    const needs = [...new Set(item.needs)].filter((name) => earlier.has(name));
    earlier.add(item.name);
    return { ...item, needs };
  });
}
