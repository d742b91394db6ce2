import path from 'node:path';
import { createOutputParser } from '../diagnostics/output-parser.ts';
import { EXIT, printDiagnostics, printJson } from './output.ts';

export interface ParseOptions {
  root: string;
  exitCode?: number;
  json?: boolean;
}

/** A log saved by PowerShell is UTF-16. */
function encodingOf([first, second]: Uint8Array): string {
  if (first === 0xff && second === 0xfe) return 'utf-16le';
  return first === 0xfe && second === 0xff ? 'utf-16be' : 'utf-8';
}

export async function parse({ root, exitCode, json }: ParseOptions): Promise<number> {
  // The log may come from another system, whose absolute paths are not absolute here.
  const parser = createOutputParser({ root: path.win32.isAbsolute(root) ? root : path.resolve(root) });
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    decoder ??= new TextDecoder(encodingOf(chunk));
    parser.write(decoder.decode(chunk, { stream: true }));
  }
  parser.write(`${decoder?.decode() ?? ''}\n`);
  // With no exit code, whatever reads as a problem is one, and unknown output is none.
  const parsed = parser.end(exitCode ?? 1);
  if (exitCode === undefined) parsed.diagnostics = parsed.diagnostics.filter(({ unparsed }) => !unparsed);
  if (json) printJson(parsed);
  else printDiagnostics(parsed.diagnostics);
  return EXIT.done;
}
