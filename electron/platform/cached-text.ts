import { stat } from 'node:fs/promises';
import { readText } from './text-file.ts';

const MAX_BYTES = 1024 * 1024;

/** Small text files that are asked for again and again. Each is read and parsed anew only when it has changed. */
export class CachedText<Value> {
  readonly #parse: (text: string | undefined, file: string) => Value | Promise<Value>;
  readonly #known = new Map<string, { stamp: string; value: Promise<Value> }>();

  /** `parse` gets no text when the file is binary, over 1 MB or cannot be opened. */
  constructor(parse: (text: string | undefined, file: string) => Value | Promise<Value>) {
    this.#parse = parse;
  }

  /** Undefined when there is no such regular file. */
  async read(file: string): Promise<Value | undefined> {
    const stats = await stat(file).catch(() => undefined);
    if (!stats?.isFile()) {
      this.#known.delete(file);
      return undefined;
    }
    const stamp = [stats.ino, stats.size, stats.mtimeMs, stats.ctimeMs].join();
    const known = this.#known.get(file);
    if (known?.stamp === stamp) return known.value;
    const value = readSmallText(file).then((text) => this.#parse(text, file));
    this.#known.set(file, { stamp, value });
    return value;
  }
}

/** With `\n` for every line end. Undefined when the file is missing, binary or over 1 MB. */
export async function readSmallText(file: string): Promise<string | undefined> {
  return (await readText(file, MAX_BYTES).catch(() => undefined))?.replace(/\r\n?/g, '\n');
}
