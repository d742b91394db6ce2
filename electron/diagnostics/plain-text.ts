const CONTROL = /[\0-\x08\x0b-\x1f\x7f-\x9f\ufeff](?<!\r(?=\n))/;
const COLOUR = /\x1b\[[\d;]*m/g;
/** In order: a control sequence, a string sequence (links, titles), any other escape, a control character. */
const SEQUENCE =
  /\x1b\[([0-?]*)[ -/]*([@-~])|\x1b[\]PX^_][^\x07\x1b\n]*(?:\x07|\x1b\\)?|\x1b[ -/]*[0-~]|[\0-\x08\x0a-\x1f\x7f-\x9f\ufeff]/g;
const WIDEST_GAP = 200;

/** Takes the colours out of any number of lines, which is all that most output needs. */
export function withoutColours(text: string): string {
  return text.includes('\x1b') ? text.replace(COLOUR, '') : text;
}

/** Whether these lines hold more than text and line ends, and so need `renderLine`. */
export function hasControls(text: string): boolean {
  return CONTROL.test(text);
}

/** Kept in pieces, since taking a character off a string that is still growing would copy all of it. */
class Row {
  length = 0;
  readonly #pieces: string[] = [];

  add(text: string): void {
    this.#pieces.push(text);
    this.length += text.length;
  }

  dropLastCharacter(): void {
    const last = this.#pieces.pop() ?? '';
    const width = (last.codePointAt(last.length - 2) ?? 0) > 0xffff ? 2 : 1;
    this.length -= last.length;
    if (last.length > width) this.add(last.slice(0, -width));
  }

  toString(): string {
    return this.#pieces.join('');
  }
}

/** Just enough of a terminal. Its rows have no width, so nothing wraps, and a clear keeps what was above. */
class Screen {
  cleared = false;
  readonly #rows = [new Row()];
  #row = 0;
  /** Text written from the margin replaces the whole row: what is left of a progress bar is of no use. */
  #atMargin = false;
  #atTop = false;

  /** Without the empty rows under the cursor. */
  rows(): string[] {
    const lastWritten = this.#rows.findLastIndex(({ length }) => length > 0);
    return this.#rows.slice(0, Math.max(this.#row, lastWritten) + 1).map(String);
  }

  draw(output: string): this {
    let position = 0;
    for (const match of output.matchAll(SEQUENCE)) {
      const [sequence, parameters = '', command] = match;
      this.#put(output.slice(position, match.index));
      position = match.index + sequence.length;
      if (command !== undefined) this.#control(command, Number.parseInt(parameters, 10) || 0);
      else if (sequence === '\n') this.#moveTo(this.#row + 1);
      else if (sequence === '\r') this.#atMargin = true;
      else if (sequence === '\b') this.#current().dropLastCharacter();
      else if (sequence === '\x1bc') this.#clear();
    }
    this.#put(output.slice(position));
    return this;
  }

  #control(command: string, count: number): void {
    if (command === 'J' && (count >= 2 || this.#atTop)) this.#clear();
    else if (command === 'K' || command === 'J') {
      if (count > 0 || this.#atMargin) this.#erase();
      if (command === 'J') this.#rows.length = this.#row + 1;
    } else if (command === 'G') this.#atMargin ||= count <= 1;
    else if (command === 'D') this.#atMargin ||= count >= this.#current().length;
    else if (command === 'C') this.#put(' '.repeat(Math.min(count || 1, WIDEST_GAP)));
    else if (command === 'A' || command === 'F') this.#moveTo(Math.max(0, this.#row - (count || 1)));
    else if (command === 'B' || command === 'E')
      this.#moveTo(Math.min(this.#rows.length - 1, this.#row + (count || 1)));
    else if (command === 'H') {
      // Windows' console skips empty rows by placing the cursor.
      if (this.#current().length > 0) this.#moveTo(this.#rows.push(new Row(), new Row()) - 1);
      this.#atTop = count <= 1;
    }
  }

  #current(): Row {
    return this.#rows[this.#row] as Row;
  }

  #erase(): void {
    this.#rows[this.#row] = new Row();
  }

  #put(text: string): void {
    if (text === '') return;
    if (this.#atMargin) this.#erase();
    this.#current().add(text);
    this.#atMargin = false;
    this.#atTop = false;
  }

  #moveTo(row: number): void {
    this.#row = row;
    this.#rows[row] ??= new Row();
    this.#atMargin = true;
    this.#atTop = false;
  }

  #clear(): void {
    this.cleared = true;
    this.#erase();
  }
}

/** What one line of output draws: several rows, if it moves the cursor down. */
export function renderLine(raw: string): { rows: string[]; clearsScreen: boolean } {
  const screen = new Screen().draw(raw);
  return { rows: screen.rows(), clearsScreen: screen.cleared };
}

/** Terminal output as a person would copy it: no escape sequences, redraws or control characters. */
export function plainText(terminalOutput: string): string {
  const text = withoutColours(terminalOutput);
  return hasControls(text) ? new Screen().draw(text).rows().join('\n') : text.replaceAll('\r\n', '\n');
}
