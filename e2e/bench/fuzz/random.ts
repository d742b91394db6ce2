/** The same numbers for the same seed, by xorshift. */
export class Random {
  #state: number;

  constructor(seed: number) {
    this.#state = Math.imul(seed, 0x9e37_79b1) | 1;
  }

  /** From 0 up to, but without, `limit`. */
  below(limit: number): number {
    this.#state ^= this.#state << 13;
    this.#state ^= this.#state >>> 17;
    this.#state ^= this.#state << 5;
    return Math.floor(((this.#state >>> 0) / 2 ** 32) * limit);
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)] as Item;
  }

  /** The text in pieces of any length. */
  chunks(text: string): string[] {
    const longest = this.pick([3, 100, 20_000]);
    const chunks: string[] = [];
    for (let at = 0; at < text.length; at += chunks.at(-1)?.length ?? 1)
      chunks.push(text.slice(at, at + 1 + this.below(longest)));
    return chunks;
  }
}
