/** How much of each end of a line is kept. The end matters too: it is what remains after a redraw. */
const KEPT = 16_384;

function shortened(line: string): string {
  return line.length > 2 * KEPT ? line.slice(0, KEPT) + line.slice(-KEPT) : line;
}

/** Cuts a stream into lines of bounded length, the same ones however the stream was chunked. */
export class LineSplitter {
  readonly #onLine: (raw: string) => void;
  #pending = '';

  constructor(onLine: (raw: string) => void) {
    this.#onLine = onLine;
  }

  write(chunk: string): void {
    let start = 0;
    for (let end = chunk.indexOf('\n'); end !== -1; end = chunk.indexOf('\n', start)) {
      this.#finish(chunk.slice(start, end));
      start = end + 1;
    }
    this.#pending += chunk.slice(start);
    if (this.#pending.length > 8 * KEPT) this.#pending = shortened(this.#pending);
  }

  end(): void {
    if (this.#pending !== '') this.#finish('');
  }

  #finish(rest: string): void {
    const line = shortened(this.#pending + rest);
    this.#pending = '';
    this.#onLine(line.charCodeAt(line.length - 1) === 13 ? line.slice(0, -1) : line);
  }
}
