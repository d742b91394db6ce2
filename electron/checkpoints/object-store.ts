import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { deflateSync, inflateSync } from 'node:zlib';
import type { PromiseFsClient } from 'isomorphic-git';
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

const NOT_FOUND = Object.assign(new Error('no such file'), { code: 'ENOENT' });

export function objectHash(type: ObjectType, content: Uint8Array): string {
  return createHash('sha1').update(headerOf(type, content)).update(content).digest('hex');
}

/** A bare git repository of loose objects, with packs of our own beside it. No one else writes to it. */
export class ObjectStore {
  readonly #folder: string;
  /** What earlier runs wrote. A power cut may have torn it since. */
  readonly #remembered: ObjectSizes;
  readonly #sound: ObjectSizes = new Map();
  readonly #fs: PromiseFsClient;
  readonly #packs: Packs;
  /** Once counted, it is kept up to date. */
  #looseBytes?: number;
  #prepared = false;

  constructor(folder: string, remembered: ObjectSizes = new Map()) {
    this.#folder = folder;
    this.#remembered = remembered;
    this.#packs = new Packs(folder);
    // Blocking calls: this runs in a worker, where a trip to the thread pool only costs time. For each object the
    // library probes `readFile()` and looks for a missing file, and making those errors would cost more than the write.
    this.#fs = {
      promises: {
        ...fs.promises,
        readFile: async (file?: string) => file && fs.readFileSync(file),
        stat: async (file: string) => fs.statSync(file, { throwIfNoEntry: false }) ?? Promise.reject(NOT_FOUND),
        writeFile: async (file: string, content: Uint8Array) => this.writeWhole(file, content),
      },
    };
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
    if (size === undefined || (size !== this.#remembered.get(hash) && this.#discardIfTorn(hash))) return false;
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
    const { writeObject } = await import('isomorphic-git');
    // Several times quicker than leaving the compression to isomorphic-git, which uses web streams.
    const object = deflateSync(whole, { level: 1 });
    await writeObject({ fs: this.#fs, gitdir: this.#folder, format: 'deflated', oid: hash, object });
    this.#sound.set(hash, object.byteLength);
    if (this.#looseBytes !== undefined) this.#looseBytes += inBlocks(object.byteLength);
  }

  async read(type: ObjectType, hash: string): Promise<Uint8Array | undefined> {
    if (!/^[0-9a-f]{40}$/.test(hash)) return undefined;
    const packed = soundObject(this.#packs.read(hash), hash);
    if (packed) return packed.toString('latin1', 0, 4) === type ? packed.subarray(packed.indexOf(0) + 1) : undefined;
    this.#packs.forget(hash);
    if (this.#discardIfTorn(hash)) return undefined;
    const { readObject } = await import('isomorphic-git');
    const found = await readObject({ fs: this.#fs, gitdir: this.#folder, format: 'content', oid: hash });
    return found.format === 'content' && found.type === type ? found.object : undefined;
  }

  /** True when the object is missing or damaged. It is then forgotten, so that the next checkpoint writes it again. */
  #discardIfTorn(hash: string): boolean {
    try {
      if (soundObject(fs.readFileSync(this.#fileOf(hash)), hash)) return false;
      fs.rmSync(this.#fileOf(hash));
    } catch (error) {
      if (!isMissing(error)) throw error;
    }
    this.#sound.delete(hash);
    this.#remembered.delete(hash);
    return true;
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
