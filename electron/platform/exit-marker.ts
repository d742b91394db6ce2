import { randomBytes } from 'node:crypto';

/** Takes out of a terminal's output the one escape sequence by which the wrapper script reports the exit status. */
export class ExitMarker {
  /** Random, so that no output can pass for the marker. */
  readonly nonce: string = randomBytes(8).toString('hex').toUpperCase();
  /** Set once the marker has passed, and with it all that the command printed. */
  status: number | undefined;
  readonly #opening = `\x1b]777;${this.nonce};`;
  #held = '';

  /** Returns what can be shown now. An end that may be the start of the marker is held back. */
  filter(chunk: string): string {
    if (this.status !== undefined) return chunk;
    const text = this.flush() + chunk;
    const start = text.indexOf(this.#opening);
    if (start === -1) return this.#holdFrom(text, this.#partialStart(text));
    const end = text.indexOf('\x07', start);
    if (end === -1) return this.#holdFrom(text, start);
    this.status = Number(text.slice(start + this.#opening.length, end));
    return text.slice(0, start) + text.slice(end + 1);
  }

  flush(): string {
    const held = this.#held;
    this.#held = '';
    return held;
  }

  #partialStart(text: string): number {
    const tail = text.slice(-this.#opening.length);
    const escape = tail.lastIndexOf('\x1b');
    const isPartial = escape !== -1 && this.#opening.startsWith(tail.slice(escape));
    return isPartial ? text.length - tail.length + escape : text.length;
  }

  #holdFrom(text: string, index: number): string {
    this.#held = text.slice(index);
    return text.slice(0, index);
  }
}
