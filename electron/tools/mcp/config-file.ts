import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { ParseError } from 'jsonc-parser';
import { type Failure, FailureError, toFailure } from '#shared/domain/failure.ts';
import { writeAtomically } from '../../platform/atomic-write.ts';
import { readSmallText } from '../../platform/cached-text.ts';
import { isRecord } from '../../platform/json.ts';
import { type McpEntry, parseEntry } from './entry.ts';

export type ConfiguredServer = { name: string } & ({ entry: McpEntry; disabled: boolean } | { failure: Failure });

async function writtenServers(text: string | undefined, file: string): Promise<Record<string, unknown>> {
  if (text === undefined) throw new FailureError('mcpFileUnreadable', { file });
  const { parse } = await import('jsonc-parser');
  const errors: ParseError[] = [];
  let data: unknown;
  try {
    data = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true }) ?? {};
  } catch {
    // It is nested deeper than the stack.
    throw new FailureError('mcpFileShape', { file });
  }
  const [error] = errors;
  if (error) throw new FailureError('mcpFileSyntax', { file, line: text.slice(0, error.offset).split('\n').length });
  if (isRecord(data) && isRecord(data.mcpServers)) return data.mcpServers;
  if (isRecord(data) && Object.keys(data).every((key) => key === '$schema')) return {};
  throw new FailureError('mcpFileShape', { file });
}

/** Rejects when the file as a whole cannot be understood. A faulty entry leaves the others as they are. */
export async function parseServers(text: string | undefined, file: string): Promise<ConfiguredServer[]> {
  return Object.entries(await writtenServers(text, file)).map(([name, written]) => {
    try {
      return { name, entry: parseEntry(name, written), disabled: isRecord(written) && written.disabled === true };
    } catch (error) {
      return { name, failure: toFailure(error) };
    }
  });
}

/** All projects share the user's file, so changes to it take turns. */
let lastChange: Promise<unknown> = Promise.resolve();

/** Adds an entry, or with none removes it. The rest of the file stays, and a broken file is left alone. */
export function changeServer(file: string, name: string, entry: McpEntry | undefined): Promise<void> {
  const change = lastChange.then(async () => {
    if (!existsSync(file)) {
      await mkdir(path.dirname(file), { recursive: true });
      // It holds tokens. Later writes keep the mode.
      await writeFile(file, '', { mode: 0o600, flag: 'a' });
    }
    const text = await readSmallText(file);
    const exists = Object.hasOwn(await writtenServers(text, file), name);
    if (exists && entry) throw new FailureError('mcpNameTaken', { name });
    if (!exists && !entry) throw new FailureError('notFound', { name });
    const { applyEdits, modify } = await import('jsonc-parser');
    const formattingOptions = { insertSpaces: true, tabSize: 2, eol: '\n' };
    const before = text?.trim() ? text : '{}\n';
    const edits = modify(before, ['mcpServers', name], entry, { formattingOptions });
    await writeAtomically(file, Buffer.from(applyEdits(before, edits)));
  });
  lastChange = change.catch(() => undefined);
  return change;
}
