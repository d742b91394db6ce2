/** What one line of terminal output leaves on the screen. */
export interface RenderedLine {
  /** Holds line breaks where the output moved the cursor to another row. */
  text: string;
  /** How many of the lines above it the output went back over, to draw them again. */
  rowsUp: number;
  clearsScreen: boolean;
}

const CONTROL = /[\0-\x08\x0b-\x1f\x7f-\x9f\ufeff](?<!\r(?=\n))/;
const COLOUR = /\x1b\[[\d;]*m/g;
/** In order: a control sequence, a string sequence (links, titles), any other escape, a control character. */
const SEQUENCE =
  /\x1b\[([0-?]*)[ -/]*([@-~])|\x1b[\]PX^_][^\x07\x1b]*(?:\x07|\x1b\\)?|\x1b[ -/]*[0-~]|[\0-\x08\x0a-\x1f\x7f-\x9f\ufeff]/g;
const WIDEST_GAP = 200;

/** Takes the colours out of any number of lines, which is all that most output needs. */
export function withoutColours(text: string): string {
  return text.includes('\x1b') ? text.replace(COLOUR, '') : text;
}

/** Whether these lines hold more than text and line ends, and so need `renderLine`. */
export function hasControls(text: string): boolean {
  return CONTROL.test(text);
}

/** Text written after a return to the margin replaces the whole line: what is left of a progress bar is of no use. */
export function renderLine(raw: string): RenderedLine {
  let rows = '';
  let row = '';
  let atMargin = false;
  let atTop = false;
  let rowsUp = 0;
  let clearsScreen = false;

  const put = (text: string): void => {
    if (text === '') return;
    row = atMargin ? text : row + text;
    atMargin = false;
    atTop = false;
  };
  const clear = (): void => {
    clearsScreen = true;
    rows = '';
    row = '';
  };
  const control = (command: string, parameters: string): void => {
    const count = Number.parseInt(parameters, 10) || 0;
    if (command === 'J' && (count >= 2 || atTop)) clear();
    else if (command === 'K' || command === 'J') row = count > 0 || atMargin ? '' : row;
    else if (command === 'G') atMargin ||= count <= 1;
    else if (command === 'D') atMargin ||= count >= row.length;
    else if (command === 'C') put(' '.repeat(Math.min(count || 1, WIDEST_GAP)));
    else if (command === 'A' || command === 'F') {
      rowsUp += count || 1;
      row = '';
    } else if (command === 'H') {
      atTop = count <= 1;
      // Windows' console skips empty rows by placing the cursor.
      if (row !== '') rows += `${row}\n\n`;
      row = '';
    }
  };

  let position = 0;
  for (const match of raw.matchAll(SEQUENCE)) {
    const [sequence, parameters = '', command] = match;
    put(raw.slice(position, match.index));
    position = match.index + sequence.length;
    if (command !== undefined) control(command, parameters);
    else if (sequence === '\r') atMargin = true;
    else if (sequence === '\b') row = row.slice(0, -1);
    else if (sequence === '\x1bc') clear();
  }
  put(raw.slice(position));
  return { text: rows + row, rowsUp, clearsScreen };
}

/** Terminal output as a person would copy it: no escape sequences, redraws or control characters. */
export function plainText(terminalOutput: string): string {
  const lines: string[] = [];
  for (const raw of withoutColours(terminalOutput).split(/\r?\n/)) {
    if (!hasControls(raw)) {
      lines.push(raw);
      continue;
    }
    const { text, rowsUp } = renderLine(raw);
    lines.length = Math.max(0, lines.length - rowsUp);
    lines.push(text);
  }
  return lines.join('\n');
}
