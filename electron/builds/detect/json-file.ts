import { FailureError } from '#shared/domain/failure.ts';
import { isRecord } from '../../platform/json.ts';
import type { Folder } from './folder.ts';

export type Fields = Record<string, unknown>;

/** Other tools' files hold anything, so a value of an unexpected type counts as absent. */
export function fieldsOf(value: unknown, ...keys: string[]): Fields {
  const found = keys.reduce((current, key) => (isRecord(current) ? current[key] : undefined), value);
  return isRecord(found) ? found : {};
}

export function textOf(value: unknown): string | undefined {
  return typeof value === 'string' ? value : undefined;
}

export function listOf(value: unknown): unknown[] {
  return value === undefined || value === null ? [] : [value].flat();
}

export function textsOf(value: unknown): string[] {
  return listOf(value).filter((item) => typeof item === 'string');
}

/** The texts, numbers and flags in it, joined by spaces. */
export function wordsOf(value: unknown): string {
  return listOf(value)
    .filter((item) => typeof item !== 'object')
    .map(String)
    .join(' ');
}

export function nestsDeeperThan(depth: number, value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return depth === 0 || Object.values(value).some((inner) => nestsDeeperThan(depth - 1, inner));
}

/** `jsonc` allows comments, trailing commas and an empty file. A fault is thrown with its line. */
export async function readJson(folder: Folder, name: string, dialect: 'json' | 'jsonc'): Promise<Fields> {
  const text = await folder.read(name);
  const file = folder.pathOf(name);
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    const { parse } = await import('jsonc-parser');
    const lenient = dialect === 'jsonc';
    const errors: { error: number; offset: number; length: number }[] = [];
    const options = { allowTrailingComma: lenient, allowEmptyContent: lenient, disallowComments: !lenient };
    try {
      value = parse(text, errors, options) ?? {};
    } catch {
      // This parser recurses, and has run out of stack.
      throw new FailureError('configTangled', { file });
    }
    const [first] = errors;
    if (first) {
      const line = text.slice(0, Math.min(first.offset, text.trimEnd().length)).split(/\r\n?|\n/).length;
      const near = text.slice(first.offset, first.offset + Math.min(first.length, 40));
      throw new FailureError(near ? 'configJson' : 'configJsonEnds', { file, line, near });
    }
  }
  if (!isRecord(value)) throw new FailureError('configJsonObject', { file, line: 1 });
  return value;
}
