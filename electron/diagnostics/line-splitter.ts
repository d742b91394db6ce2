import { hasControls, renderLine, withoutColours } from './plain-text.ts';

/** How much of each end of a raw line is kept. The end matters too: it is what remains after a redraw. */
const KEPT = 16_384;

function shortened(line: string): string {
  return line.length > 2 * KEPT ? line.slice(0, KEPT) + line.slice(-KEPT) : line;
}

type OnLine = (text: string, clearsScreen: boolean) => void;

/** Cuts terminal output into plain lines of bounded length, the same ones however the stream was chunked. */
export class LineSplitter {
  readonly #onLine: OnLine;
  #pending = '';

  constructor(onLine: OnLine) {
    this.#onLine = onLine;
  }

  write(chunk: string): void {
    for (let start = 0; start < chunk.length; start += KEPT) this.#writePiece(chunk.slice(start, start + KEPT));
  }

  end(): void {
    if (this.#pending !== '') this.write('\n');
  }

  /** A piece is too short to hold a whole line that needs shortening, so its inner lines can be cleaned at one go. */
  #writePiece(piece: string): void {
    const first = piece.indexOf('\n');
    if (first === -1) {
      this.#pending += piece;
      if (this.#pending.length > 8 * KEPT) this.#pending = shortened(this.#pending);
      return;
    }
    const last = piece.lastIndexOf('\n');
    this.#emit(`${shortened(this.#pending + piece.slice(0, first))}\n`);
    this.#emit(piece.slice(first + 1, last + 1));
    this.#pending = piece.slice(last + 1);
  }

  #emit(wholeLines: string): void {
    const text = withoutColours(wholeLines);
    const plain = !hasControls(text);
    for (let start = 0, end = text.indexOf('\n'); end !== -1; start = end + 1, end = text.indexOf('\n', start)) {
      const line = text.slice(start, text.charCodeAt(end - 1) === 13 ? end - 1 : end);
      if (plain || !hasControls(line)) this.#onLine(line, false);
      else this.#render(line);
    }
  }

  #render(line: string): void {
    const { rows, clearsScreen } = renderLine(line);
    for (const [index, row] of rows.entries()) this.#onLine(row, clearsScreen && index === 0);
  }
}
