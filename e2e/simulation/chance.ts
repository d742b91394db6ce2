import { createHash } from 'node:crypto';

/** Every choice of a run, drawn from its seed. */
export class Chance {
  readonly #seed: number;
  #block = Buffer.alloc(0);
  #blocks = 0;
  #used = 0;

  constructor(seed: number) {
    this.#seed = seed;
  }

  /** Both ends count. */
  between(least: number, most: number): number {
    if (this.#used === this.#block.length) {
      this.#block = createHash('shake128', { outputLength: 4096 })
        .update(`${this.#seed}/${this.#blocks++}`)
        .digest();
      this.#used = 0;
    }
    this.#used += 4;
    return least + (this.#block.readUInt32LE(this.#used - 4) % (most - least + 1));
  }

  percent(share: number): boolean {
    return this.between(1, 100) <= share;
  }

  pick<Item>(items: readonly Item[]): Item | undefined {
    return items.length === 0 ? undefined : items[this.between(0, items.length - 1)];
  }

  weighted<Key extends string>(weights: Record<Key, number>): Key {
    const keys = Object.keys(weights) as Key[];
    return this.pick(keys.flatMap((key) => Array.from({ length: weights[key] }, () => key))) as Key;
  }

  /** In milliseconds: mostly short, and now and then much longer, as on a busy machine. */
  delay(usual: number): number {
    return this.between(1, this.percent(90) ? usual : 15 * usual);
  }
}
