import { mkdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import { writeAtomically } from '../../platform/atomic-write.ts';
import { contentHash } from '../../platform/content-hash.ts';
import { decodeText } from '../../platform/text-file.ts';

const MAX_BYTES = 8 * 1024 * 1024;

/** The files that reviews have seen, by content. Unlike checkpoints they are never pruned, so a review stays whole. */
export class VersionStore {
  readonly #folder: string;

  constructor(folder: string) {
    this.#folder = folder;
  }

  async save(content: Uint8Array | undefined): Promise<void> {
    if (!content || content.byteLength > MAX_BYTES) return;
    await mkdir(this.#folder, { recursive: true });
    await writeAtomically(path.join(this.#folder, contentHash(content)), content);
  }

  read(hash: string): Promise<Uint8Array | undefined> {
    return readFile(path.join(this.#folder, hash)).catch(() => undefined);
  }

  async text(hash: string): Promise<string | undefined> {
    const content = await this.read(hash);
    return content && (await decodeText(content))?.text;
  }
}
