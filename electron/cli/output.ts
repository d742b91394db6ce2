import { styleText } from 'node:util';
import { type Diagnostic, formatDiagnostic } from '#shared/domain/diagnostics.ts';
import { describeFailure, type Failure } from '#shared/domain/failure.ts';

export const EXIT = { done: 0, problems: 1, unusable: 2 } as const;

export type Colour = 'red' | 'green' | 'yellow' | 'dim';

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
  process.stderr.write(`${colour ? styleText(colour, line, { stream: process.stderr }) : line}\n`);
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
