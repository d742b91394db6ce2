import { mkdir, readdir, readFile, rm, stat } from 'node:fs/promises';
import path from 'node:path';
import { writeAtomically } from '../../platform/atomic-write.ts';
import { contentHash } from '../../platform/content-hash.ts';
import { decodeText } from '../../platform/text-file.ts';

const MAX_BYTES = 8 * 1024 * 1024;
const MAX_TOTAL_BYTES = 200 * 1024 * 1024;
/** Pruning goes this far below the limit, so that it is not due again at once. */
const FILLED_SHARE = 0.8;

/** The files that reviews have seen, by content. They outlast the checkpoints, so that an old review stays whole. */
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

  /** Past the limit, drops what reviews saw longest ago. `needed` is asked only then, and what it names stays. */
  async prune(needed: () => ReadonlySet<string | null>, limitBytes: number = MAX_TOTAL_BYTES): Promise<void> {
    const hashes = await readdir(this.#folder).catch(() => []);
    const files = await Promise.all(
      hashes.map(async (hash) => ({ hash, stats: await stat(path.join(this.#folder, hash)) })),
    );
    let bytes = files.reduce((sum, { stats }) => sum + stats.size, 0);
    if (bytes <= limitBytes) return;
    const kept = needed();
    for (const { hash, stats } of files.sort((a, b) => a.stats.mtimeMs - b.stats.mtimeMs)) {
      if (bytes <= limitBytes * FILLED_SHARE) return;
      if (kept.has(hash)) continue;
      await rm(path.join(this.#folder, hash), { force: true });
      bytes -= stats.size;
    }
  }

  read(hash: string): Promise<Uint8Array | undefined> {
    return readFile(path.join(this.#folder, hash)).catch(() => undefined);
  }

  async text(hash: string): Promise<string | undefined> {
    const content = await this.read(hash);
    return content && (await decodeText(content))?.text;
  }
}
