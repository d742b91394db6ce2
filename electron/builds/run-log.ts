import { closeSync, createReadStream, ftruncateSync, mkdirSync, openSync, writeSync } from 'node:fs';
import path from 'node:path';

/** Output is passed on this often, in one piece. */
const BATCH_MS = 40;
/** How much of the end is kept in memory, and the most that one batch carries. */
const TAIL_LENGTH = 256 * 1024;
/** A dev server can print for weeks. Past this, its file starts again. */
const MAX_FILE_BYTES = 256 * 1024 * 1024;

function endOf(text: string): string {
  if (text.length <= TAIL_LENGTH) return text;
  const end = text.slice(-TAIL_LENGTH);
  // Starting at a line keeps half an escape sequence off the screen.
  return `…\r\n${end.slice(end.slice(0, 4096).indexOf('\n') + 1)}`;
}

/** The terminal output of one run: whole on disk, its end in memory, and in batches for whoever watches. */
export class RunLog {
  readonly file: string;
  readonly #onBatch: (data: string) => void;
  #descriptor?: number;
  #written = 0;
  #pending = '';
  #tail = '';
  #timer?: NodeJS.Timeout;

  constructor(file: string, onBatch: (data: string) => void) {
    this.file = file;
    this.#onBatch = onBatch;
    this.#onDisk(() => {
      mkdirSync(path.dirname(file), { recursive: true });
      this.#descriptor = openSync(file, 'w', 0o600);
    });
  }

  /** The end of what has been passed on in batches. */
  get tail(): string {
    return this.#tail;
  }

  append(data: string): void {
    this.#pending += data;
    this.#timer ??= setTimeout(() => this.#flush(), BATCH_MS);
  }

  close(): void {
    this.#flush();
    if (this.#descriptor !== undefined) closeSync(this.#descriptor);
    this.#descriptor = undefined;
  }

  /** All that is on disk, and then in one step what came meanwhile, so that a reader can go on with the live output. */
  async replay(onData: (data: string) => void, onEnd: () => void): Promise<void> {
    const decoder = new TextDecoder();
    for (let start = 0; start < this.#written; ) {
      const end = this.#written;
      for await (const chunk of createReadStream(this.file, { start, end: end - 1 })) {
        onData(decoder.decode(chunk as Buffer, { stream: true }));
      }
      start = end;
    }
    onData(this.#pending);
    onEnd();
  }

  #flush(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const data = this.#pending;
    if (data === '') return;
    this.#pending = '';
    this.#onDisk(() => {
      if (this.#descriptor === undefined) return;
      if (this.#written > MAX_FILE_BYTES) {
        ftruncateSync(this.#descriptor);
        this.#written = 0;
      }
      this.#written += writeSync(this.#descriptor, data, this.#written);
    });
    const batch = endOf(data);
    this.#tail = endOf(this.#tail + batch);
    this.#onBatch(batch);
  }

  #onDisk(work: () => void): void {
    try {
      work();
    } catch {
      // A full disk costs the stored copy, not the run: parsing and the live view do not depend on it.
    }
  }
}
