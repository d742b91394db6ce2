import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { deflateSync, inflateSync } from 'node:zlib';
import type { PromiseFsClient } from 'isomorphic-git';
import { isMissing } from '../platform/paths.ts';

type ObjectType = 'blob' | 'tree';

/** For each object that was written whole, its size on disk. */
export type ObjectSizes = Map<string, number>;

const NOT_FOUND = Object.assign(new Error('no such file'), { code: 'ENOENT' });

export function objectHash(type: ObjectType, content: Uint8Array): string {
  return createHash('sha1').update(headerOf(type, content)).update(content).digest('hex');
}

/** A bare git repository of loose objects, which no one else writes to. */
export class ObjectStore {
  readonly #folder: string;
  /** What earlier runs wrote. A power cut may have torn it since. */
  readonly #remembered: ObjectSizes;
  readonly #sound: ObjectSizes = new Map();
  readonly #fs: PromiseFsClient;
  #prepared = false;

  constructor(folder: string, remembered: ObjectSizes = new Map()) {
    this.#folder = folder;
    this.#remembered = remembered;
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
    fs.writeFileSync(temporary, content, { mode: 0o600 });
    fs.renameSync(temporary, file);
  }

  sizeOf(hash: string): number | undefined {
    return this.#sound.get(hash) ?? this.#remembered.get(hash);
  }

  /** A file under the object's name is not enough: it must have the size that was written, or the right content. */
  has(hash: string): boolean {
    if (this.#sound.has(hash)) return true;
    const size = fs.statSync(this.#fileOf(hash), { throwIfNoEntry: false })?.size;
    if (size === undefined || (size !== this.#remembered.get(hash) && this.#discardIfTorn(hash))) return false;
    this.#sound.set(hash, size);
    return true;
  }

  async write(type: ObjectType, hash: string, content: Uint8Array): Promise<void> {
    if (this.has(hash)) return;
    const { writeObject } = await import('isomorphic-git');
    // Several times quicker than leaving the compression to isomorphic-git, which uses web streams.
    const object = deflateSync(Buffer.concat([headerOf(type, content), content]), { level: 1 });
    await writeObject({ fs: this.#fs, gitdir: this.#folder, format: 'deflated', oid: hash, object });
    this.#sound.set(hash, object.byteLength);
  }

  async read(type: ObjectType, hash: string): Promise<Uint8Array | undefined> {
    if (!/^[0-9a-f]{40}$/.test(hash) || this.#discardIfTorn(hash)) return undefined;
    const { readObject } = await import('isomorphic-git');
    const found = await readObject({ fs: this.#fs, gitdir: this.#folder, format: 'content', oid: hash });
    return found.format === 'content' && found.type === type ? found.object : undefined;
  }

  /** True when the object is missing or damaged. It is then forgotten, so that the next checkpoint writes it again. */
  #discardIfTorn(hash: string): boolean {
    try {
      if (hashOfDeflated(fs.readFileSync(this.#fileOf(hash))) === hash) return false;
      fs.rmSync(this.#fileOf(hash));
    } catch (error) {
      if (!isMissing(error)) throw error;
    }
    this.#sound.delete(hash);
    this.#remembered.delete(hash);
    return true;
  }

  #fileOf(hash: string): string {
    return `${this.#folder}/objects/${hash.slice(0, 2)}/${hash.slice(2)}`;
  }
}

function headerOf(type: ObjectType, content: Uint8Array): Buffer {
  return Buffer.from(`${type} ${content.byteLength}\0`);
}

function hashOfDeflated(deflated: Uint8Array): string | undefined {
  try {
    return createHash('sha1').update(inflateSync(deflated)).digest('hex');
  } catch {
    return undefined;
  }
}
