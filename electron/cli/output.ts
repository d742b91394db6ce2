import { styleText } from 'node:util';
import { type Diagnostic, formatDiagnostic } from '#shared/domain/diagnostics.ts';
import { describeFailure, type Failure } from '#shared/domain/failure.ts';

export const EXIT = { done: 0, problems: 1, unusable: 2 } as const;

export type Colour = 'red' | 'green' | 'yellow' | 'dim';

const CLEAR_LINE = '\r\x1b[K';
const SPINNER = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
const FRAME_MS = 100;

let status: { text: string; since: number; timer: NodeJS.Timeout } | undefined;

/** Text from builds and models stays text: it must not move the cursor or retitle the terminal. */
function harmless(text: string): string {
  return text.replace(/\r\n/g, '\n').replace(/[\x00-\x08\x0b-\x1f\x7f-\x9f]/g, '');
}

export function print(text: string): void {
  process.stdout.write(`${harmless(text)}\n`);
}

export function printJson(document: unknown): void {
  process.stdout.write(`${JSON.stringify(document)}\n`);
}

/** Goes to stderr, coloured only on a terminal that wants it. */
export function progress(text: string, colour?: Colour): void {
  const line = harmless(text);
  process.stderr.write(
    `${status ? CLEAR_LINE : ''}${colour ? styleText(colour, line, { stream: process.stderr }) : line}\n`,
  );
  drawStatus();
}

/** Never too few: a character outside Latin and Cyrillic may take two columns. */
function columnsOf(text: string): number {
  return text.replace(/[^\0-\u04ff]/gu, '..').length;
}

function shortened(text: string, room: number): string {
  if (columnsOf(text) <= room) return text;
  let kept = '';
  for (const character of text) {
    if (columnsOf(kept + character) >= room) break;
    kept += character;
  }
  return `${kept}…`;
}

function drawStatus(): void {
  if (!status) return;
  const elapsed = Date.now() - status.since;
  const spinner = `${SPINNER[Math.floor(elapsed / FRAME_MS) % SPINNER.length]} `;
  const time = `  ${Math.floor(elapsed / 1000)} s`;
  // A line that wrapped could not be cleared.
  const room = (process.stderr.columns || 80) - 1 - spinner.length - time.length;
  const line = room > 0 ? spinner + shortened(status.text, room) + time : '';
  process.stderr.write(CLEAR_LINE + styleText('dim', line, { stream: process.stderr }));
}

/** What is under way, on a terminal's last line, with the time since that line came. A pipe gets only whole lines. */
export function showStatus(text: string | undefined): void {
  const line = text && harmless(text).replaceAll(/\s+/g, ' ');
  if (!process.stderr.isTTY || process.env.TERM === 'dumb' || line === status?.text) return;
  clearInterval(status?.timer);
  const since = status?.since ?? Date.now();
  status = line ? { text: line, since, timer: setInterval(drawStatus, FRAME_MS).unref() } : undefined;
  process.stderr.write(CLEAR_LINE);
  drawStatus();
}

export function printDiagnostics(diagnostics: readonly Diagnostic[]): void {
  for (const diagnostic of diagnostics) print(formatDiagnostic(diagnostic).replaceAll('\n', '\n  '));
}

/** Returns them as the `error` field of a JSON document. */
export function printFailures(failures: readonly Failure[]): { code: string; message: string } {
  const messages = failures.map((failure) => describeFailure(failure));
  for (const message of messages) progress(`greenloop: ${message}`, 'red');
  return { code: failures[0]?.code ?? 'unexpected', message: messages.join('\n') };
}

export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? '' : 's'}`;
}
