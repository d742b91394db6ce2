import { closeSync, createReadStream, ftruncateSync, mkdirSync, openSync, writeSync } from 'node:fs';
import path from 'node:path';

/** Output is passed on this often, in one piece. */
const BATCH_MS = 40;
/** How much of the end is kept in memory, and the most that one burst passes on. */
const TAIL_LENGTH = 256 * 1024;
/** What each batch may carry when the output never lets up. A window could draw no more. */
const STEADY_BATCH_LENGTH = 8 * 1024;
/** Small pieces are collected young, so heavy output does not grow the heap. */
const WRITE_LENGTH = 48 * 1024;
/** A dev server can print for weeks. Past this, its file starts again. */
const MAX_FILE_BYTES = 256 * 1024 * 1024;

function endOf(text: string, length: number): string {
  if (text.length <= length) return text;
  const end = text.slice(-length);
  // Starting at a line keeps half an escape sequence off the screen.
  return `…\r\n${end.slice(end.slice(0, 4096).indexOf('\n') + 1)}`;
}

/** The terminal output of one run: whole on disk, its end in memory, and in batches for whoever watches. */
export class RunLog {
  readonly file: string;
  readonly #onBatch: (data: string) => void;
  #descriptor?: number;
  #written = 0;
  #unwritten = '';
  /** The latest pieces: a tail's length of them, and no more than needed for that. */
  #recent: string[] = [];
  #recentLength = 0;
  #unsentLength = 0;
  #allowance = TAIL_LENGTH;
  #sentAt = 0;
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
    const recent = this.#recent.join('');
    return endOf(recent.slice(0, Math.max(0, recent.length - this.#unsentLength)), TAIL_LENGTH);
  }

  append(data: string): void {
    this.#unwritten += data;
    if (this.#unwritten.length >= WRITE_LENGTH) this.#write();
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
    onData(this.#unwritten);
    onEnd();
  }

  #write(): void {
    const data = this.#unwritten;
    if (data === '') return;
    this.#unwritten = '';
    this.#onDisk(() => {
      if (this.#descriptor === undefined) return;
      if (this.#written > MAX_FILE_BYTES) {
        ftruncateSync(this.#descriptor);
        this.#written = 0;
      }
      this.#written += writeSync(this.#descriptor, data, this.#written);
    });
    this.#recent.push(data);
    this.#recentLength += data.length;
    this.#unsentLength += data.length;
    while (this.#recentLength - (this.#recent[0]?.length ?? 0) > TAIL_LENGTH) {
      this.#recentLength -= this.#recent.shift()?.length ?? 0;
    }
  }

  #flush(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#write();
    if (this.#unsentLength === 0) return;
    const earned = Math.max(1, Math.floor((Date.now() - this.#sentAt) / BATCH_MS)) * STEADY_BATCH_LENGTH;
    const allowance = Math.min(TAIL_LENGTH, this.#allowance + earned);
    const wanted = Math.min(this.#unsentLength, allowance + 1);
    let unsent = '';
    for (let at = this.#recent.length - 1; at >= 0 && unsent.length < wanted; at--) unsent = this.#recent[at] + unsent;
    const batch = endOf(unsent.slice(-wanted), allowance);
    this.#allowance = Math.max(0, allowance - batch.length);
    this.#unsentLength = 0;
    this.#sentAt = Date.now();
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
