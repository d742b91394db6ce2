import { spawn } from 'node:child_process';
import { FailureError } from '#shared/domain/failure.ts';
import { splitWords } from './words.ts';

export interface Place {
  file: string;
  line?: number;
  column?: number;
}

/** The command is split into words before the place is filled in, so a file's name is never more than one word. */
function editorWords(template: string, { file, line = 1, column = 1 }: Place): string[] {
  const values: Record<string, string> = { file, line: String(line), column: String(column) };
  const words = splitWords(template);
  if (!template.includes('{file}')) words.push('{file}');
  return words.map((word) => word.replace(/\{(file|line|column)\}/g, (_, name: string) => values[name] ?? ''));
}

export async function openInEditor(template: string, place: Place, env: Record<string, string>): Promise<void> {
  const fail = (detail: string): FailureError => new FailureError('editorFailed', { command: template, detail });
  // With no command, the file itself would be the first word, and would be run.
  if (template.trim() === '' || template.trim().replace(/^["']/, '').startsWith('{')) throw fail('it names no program');
  const words = editorWords(template, place);
  const [program = '', ...args] = words;
  const options = { env, detached: process.platform !== 'win32', stdio: 'ignore' as const, windowsHide: true };

  // On Windows an editor's command is often a .cmd file, which only the shell can start. It expands % even in quotes.
  if (process.platform === 'win32' && words.some((word) => /[%"]/.test(word))) throw fail('the path holds % or "');
  const child =
    process.platform === 'win32'
      ? spawn(words.map((word) => (/^[\w.-]+$/.test(word) ? word : `"${word}"`)).join(' '), { ...options, shell: true })
      : spawn(program, args, options);
  await new Promise<void>((resolve, reject) => {
    child.once('spawn', resolve);
    child.once('error', (error) => reject(fail(error.message)));
  });
  child.unref();
}
