import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { deflateSync, inflateSync } from 'node:zlib';
import { isMissing } from '../platform/paths.ts';
import { Packs } from './packs.ts';

type ObjectType = 'blob' | 'tree';

/** For each object that was written whole, its size on disk. */
export type ObjectSizes = Map<string, number>;

/** A file takes whole blocks of the disk. */
const BLOCK_BYTES = 4096;
/** In a pack, an object smaller than this is left as it is: starting the compressor would cost more than it saves. */
const WORTH_DEFLATING = 512;
const ZLIB_MARK = 0x78;

export function objectHash(type: ObjectType, content: Uint8Array): string {
  return createHash('sha1').update(headerOf(type, content)).update(content).digest('hex');
}

/** A bare git repository of loose objects, with packs of our own beside it. No one else writes to it. */
export class ObjectStore {
  readonly #folder: string;
  /** What earlier runs wrote. A power cut may have torn it since. */
  readonly #remembered: ObjectSizes;
  readonly #sound: ObjectSizes = new Map();
  readonly #packs: Packs;
  /** Once counted, it is kept up to date. */
  #looseBytes?: number;
  #prepared = false;

  constructor(folder: string, remembered: ObjectSizes = new Map()) {
    this.#folder = folder;
    this.#remembered = remembered;
    this.#packs = new Packs(folder);
  }

  /** Call before writing. Clears what a crash left, and starts afresh if the folder was deleted under us. */
  prepare(): void {
    const head = path.join(this.#folder, 'HEAD');
    if (this.#prepared && fs.existsSync(head)) return;
    this.#sound.clear();
    if (!fs.existsSync(head)) this.#packs.reload();
    this.#looseBytes = undefined;
    fs.rmSync(path.join(this.#folder, 'incoming'), { recursive: true, force: true });
    for (const name of ['objects', 'refs', 'incoming']) {
      fs.mkdirSync(path.join(this.#folder, name), { recursive: true, mode: 0o700 });
    }
    this.writeWhole(head, 'ref: refs/heads/main\n');
    this.#prepared = true;
  }

  /** The file appears complete or not at all. */
  writeWhole(file: string, content: string | Uint8Array): void {
    const temporary = path.join(this.#folder, 'incoming', String(process.pid));
    try {
      fs.writeFileSync(temporary, content, { mode: 0o600 });
      fs.renameSync(temporary, file);
    } catch (error) {
      // On a full disk, the part that was written holds the last free space.
      fs.rmSync(temporary, { force: true });
      throw error;
    }
  }

  /** What `fill` writes goes into one file, and cannot be read before it ends. */
  inOnePack(fill: () => Promise<void>): Promise<void> {
    return this.#packs.write(fill);
  }

  get bytes(): number {
    this.#looseBytes ??= this.#loose().reduce((sum, hash) => sum + this.#looseBytesOf(hash), 0);
    return this.#looseBytes + this.#packs.bytes;
  }

  bytesOf(hash: string): number {
    return this.#packs.sizeOf(hash) ?? this.#looseBytesOf(hash);
  }

  async keepOnly(needed: ReadonlySet<string>): Promise<void> {
    this.#looseBytes = undefined;
    for (const hash of this.#loose().filter((other) => !needed.has(other))) {
      this.#sound.delete(hash);
      this.#remembered.delete(hash);
      fs.rmSync(this.#fileOf(hash), { force: true });
    }
    await this.#packs.keepOnly(needed);
  }

  sizeOf(hash: string): number | undefined {
    return this.#sound.get(hash) ?? this.#remembered.get(hash);
  }

  /** A file under the object's name is not enough: it must have the size that was written, or the right content. */
  has(hash: string): boolean {
    if (this.#packs.sizeOf(hash) !== undefined || this.#sound.has(hash)) return true;
    const size = fs.statSync(this.#fileOf(hash), { throwIfNoEntry: false })?.size;
    if (size === undefined || (size !== this.#remembered.get(hash) && !this.#readLoose(hash))) return false;
    this.#sound.set(hash, size);
    return true;
  }

  async write(type: ObjectType, hash: string, content: Uint8Array): Promise<void> {
    if (this.has(hash)) return;
    const whole = Buffer.concat([headerOf(type, content), content]);
    if (this.#packs.writing) {
      this.#packs.add(hash, whole.byteLength < WORTH_DEFLATING ? whole : deflateSync(whole, { level: 1 }));
      return;
    }
    const object = deflateSync(whole, { level: 1 });
    fs.mkdirSync(path.dirname(this.#fileOf(hash)), { recursive: true });
    this.writeWhole(this.#fileOf(hash), object);
    this.#sound.set(hash, object.byteLength);
    if (this.#looseBytes !== undefined) this.#looseBytes += inBlocks(object.byteLength);
  }

  async read(type: ObjectType, hash: string): Promise<Uint8Array | undefined> {
    if (!/^[0-9a-f]{40}$/.test(hash)) return undefined;
    const packed = soundObject(this.#packs.read(hash), hash);
    if (!packed) this.#packs.forget(hash);
    const object = packed ?? this.#readLoose(hash);
    return object?.toString('latin1', 0, 4) === type ? object.subarray(object.indexOf(0) + 1) : undefined;
  }

  /** One that is missing or damaged is forgotten, so that the next checkpoint writes it again. */
  #readLoose(hash: string): Buffer | undefined {
    try {
      const object = soundObject(fs.readFileSync(this.#fileOf(hash)), hash);
      if (object) return object;
      fs.rmSync(this.#fileOf(hash));
    } catch (error) {
      if (!isMissing(error)) throw error;
    }
    this.#sound.delete(hash);
    this.#remembered.delete(hash);
    return undefined;
  }

  #loose(): string[] {
    const objects = path.join(this.#folder, 'objects');
    const folders = fs.existsSync(objects) ? fs.readdirSync(objects).filter((name) => /^[0-9a-f]{2}$/.test(name)) : [];
    return folders.flatMap((start) => fs.readdirSync(path.join(objects, start)).map((rest) => start + rest));
  }

  #looseBytesOf(hash: string): number {
    return inBlocks(this.#sound.get(hash) ?? fs.statSync(this.#fileOf(hash), { throwIfNoEntry: false })?.size ?? 0);
  }

  #fileOf(hash: string): string {
    return `${this.#folder}/objects/${hash.slice(0, 2)}/${hash.slice(2)}`;
  }
}

function headerOf(type: ObjectType, content: Uint8Array): Buffer {
  return Buffer.from(`${type} ${content.byteLength}\0`);
}

function inBlocks(size: number): number {
  return Math.ceil(size / BLOCK_BYTES) * BLOCK_BYTES;
}

/** The object with its header, unless the stored bytes are damaged. */
function soundObject(stored: Buffer | undefined, hash: string): Buffer | undefined {
  try {
    const object = stored?.[0] === ZLIB_MARK ? inflateSync(stored) : stored;
    return object && createHash('sha1').update(object).digest('hex') === hash ? object : undefined;
  } catch {
    return undefined;
  }
}
