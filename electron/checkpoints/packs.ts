import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { isMissing } from '../platform/paths.ts';

const HASH_BYTES = 20;
const ROW_BYTES = HASH_BYTES + 4;
const BUFFERED_BYTES = 1024 * 1024;
/** A pack is written again once this share of it is no longer needed. */
const WASTED_SHARE = 0.05;

interface Place {
  pack: string;
  offset: number;
  size: number;
}

interface Draft {
  descriptor: number;
  sizes: Map<string, number>;
  buffered: Uint8Array[];
  bufferedBytes: number;
}

/**
 * Many objects in one file, since making a file costs far more than filling it. A pack holds the objects, then each
 * one's hash and size, then their count. It is synced before it gets its name, and never changes.
 */
export class Packs {
  readonly #folder: string;
  readonly #draftFile: string;
  #loaded?: { places: Map<string, Place>; sizes: Map<string, number> };
  #draft?: Draft;

  constructor(storeFolder: string) {
    this.#folder = path.join(storeFolder, 'packs');
    this.#draftFile = path.join(storeFolder, 'incoming', 'pack');
  }

  get writing(): boolean {
    return this.#draft !== undefined;
  }

  get bytes(): number {
    return this.#index.sizes.values().reduce((sum, size) => sum + size, 0);
  }

  /** The bytes that an object takes, if it is here. */
  sizeOf(hash: string): number | undefined {
    const size = this.#index.places.get(hash)?.size ?? this.#draft?.sizes.get(hash);
    return size === undefined ? undefined : size + ROW_BYTES;
  }

  read(hash: string): Buffer | undefined {
    const place = this.#index.places.get(hash);
    return place && readPart(place.pack, place.offset, place.size);
  }

  forget(hash: string): void {
    this.#index.places.delete(hash);
  }

  reload(): void {
    this.#loaded = undefined;
  }

  /** What `fill` adds becomes one pack, or is dropped if it fails. */
  async write(fill: () => Promise<void> | void): Promise<void> {
    const descriptor = fs.openSync(this.#draftFile, 'w', 0o600);
    const draft: Draft = { descriptor, sizes: new Map(), buffered: [], bufferedBytes: 0 };
    this.#draft = draft;
    try {
      try {
        await fill();
        draft.buffered.push(encodeTable(draft.sizes));
        flush(draft);
        fs.fsyncSync(descriptor);
      } finally {
        fs.closeSync(descriptor);
      }
      if (draft.sizes.size === 0) return;
      const pack = path.join(this.#folder, `${Date.now()}-${randomBytes(4).toString('hex')}`);
      fs.mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
      fs.renameSync(this.#draftFile, pack);
      this.#load(pack);
    } finally {
      this.#draft = undefined;
      fs.rmSync(this.#draftFile, { force: true });
    }
  }

  add(hash: string, object: Uint8Array): void {
    const draft = this.#draft;
    if (!draft) throw new Error('No pack is being written.');
    draft.sizes.set(hash, object.byteLength);
    draft.buffered.push(object);
    draft.bufferedBytes += object.byteLength;
    if (draft.bufferedBytes > BUFFERED_BYTES) flush(draft);
  }

  /** The old pack goes only when what is needed of it is safe in a new one. */
  async keepOnly(needed: ReadonlySet<string>): Promise<void> {
    const { places, sizes } = this.#index;
    const byPack = Map.groupBy(places, ([, { pack }]) => pack);
    for (const [pack, size] of Array.from(sizes)) {
      const held = byPack.get(pack) ?? [];
      const kept = held.filter(([hash]) => needed.has(hash));
      const used = kept.reduce((sum, [, place]) => sum + place.size + ROW_BYTES, 0);
      if (kept.length > 0 && used > size * (1 - WASTED_SHARE)) continue;
      if (kept.length > 0) await this.write(() => this.#copy(kept.map(([hash]) => hash)));
      for (const [hash] of held) if (places.get(hash)?.pack === pack) places.delete(hash);
      sizes.delete(pack);
      fs.rmSync(pack, { force: true });
    }
  }

  #copy(hashes: string[]): void {
    for (const hash of hashes) {
      const object = this.read(hash);
      if (object) this.add(hash, object);
    }
  }

  get #index(): { places: Map<string, Place>; sizes: Map<string, number> } {
    if (this.#loaded) return this.#loaded;
    // Oldest first: an object is written a second time only when the first copy was damaged.
    const names = fs.existsSync(this.#folder) ? fs.readdirSync(this.#folder).sort() : [];
    this.#loaded = { places: new Map(), sizes: new Map() };
    try {
      for (const name of names) this.#load(path.join(this.#folder, name));
    } catch (error) {
      this.reload();
      throw error;
    }
    return this.#loaded;
  }

  /** A pack whose table does not add up holds nothing, and goes at the next clean-up. */
  #load(pack: string): void {
    const { places, sizes } = this.#index;
    const { size: total } = fs.statSync(pack);
    sizes.set(pack, total);
    const tableBytes = total < 4 ? 0 : (readPart(pack, total - 4, 4)?.readUInt32BE() ?? 0) * ROW_BYTES;
    const tableStart = total - 4 - tableBytes;
    const table = tableStart > 0 ? readPart(pack, tableStart, tableBytes) : undefined;
    const rows: [string, Place][] = [];
    let offset = 0;
    for (let at = 0; table && at < tableBytes; at += ROW_BYTES) {
      const size = table.readUInt32BE(at + HASH_BYTES);
      rows.push([table.toString('hex', at, at + HASH_BYTES), { pack, offset, size }]);
      offset += size;
    }
    if (offset === tableStart) for (const [hash, place] of rows) places.set(hash, place);
  }
}

function encodeTable(sizes: Map<string, number>): Buffer {
  const table = Buffer.alloc(sizes.size * ROW_BYTES + 4);
  let at = 0;
  for (const [hash, size] of sizes) {
    table.write(hash, at, 'hex');
    at = table.writeUInt32BE(size, at + HASH_BYTES);
  }
  table.writeUInt32BE(sizes.size, at);
  return table;
}

function flush(draft: Draft): void {
  fs.writeFileSync(draft.descriptor, Buffer.concat(draft.buffered.splice(0)));
  draft.bufferedBytes = 0;
}

function readPart(file: string, offset: number, size: number): Buffer | undefined {
  let descriptor: number | undefined;
  try {
    descriptor = fs.openSync(file, 'r');
    const part = Buffer.alloc(size);
    return fs.readSync(descriptor, part, 0, size, offset) === size ? part : undefined;
  } catch (error) {
    if (isMissing(error)) return undefined;
    throw error;
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor);
  }
}
