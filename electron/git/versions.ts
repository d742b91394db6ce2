import { isAscii } from 'node:buffer';
import type { GitComparison } from '#shared/domain/git.ts';
import { decodeText } from '../platform/text-file.ts';
import { type GitPlace, gitLine, runGitForBytes } from './run-git.ts';
import type { Stored } from './status.ts';

export const MAX_SHOWN_BYTES: number = 2 * 1024 * 1024;
export const NOTHING: Buffer = Buffer.alloc(0);

export function isRegularFile(mode: string | undefined): boolean {
  return mode === '100644' || mode === '100755';
}

/** A submodule, as git itself shows it in a diff. */
export function describeSubmodule(commit: string): Buffer {
  return Buffer.from(`Subproject commit ${commit}\n`);
}

/** Undefined when it is too large to show. */
export async function readStored(place: GitPlace, version: Stored | undefined): Promise<Buffer | undefined> {
  if (!version) return NOTHING;
  if (version.mode === '160000') return describeSubmodule(version.hash);
  if (Number(await gitLine(['cat-file', '-s', version.hash], place)) > MAX_SHOWN_BYTES) return undefined;
  return (await runGitForBytes(['cat-file', 'blob', version.hash], place)).stdout;
}

/** Stores these very bytes, past all filters. */
export function storeBlob(place: GitPlace, content: Buffer): Promise<string> {
  return gitLine(['hash-object', '-w', '--no-filters', '--stdin'], { ...place, input: content });
}

/** Git ends no line at a lone carriage return, and an editor that did would count the lines differently. */
function shown(text: string): string {
  return text.replace(/\r(?!\n)/g, '␍');
}

/** Which legacy encoding a file has is a guess, and may come out differently for two versions of it. */
function family(encoding: string): string {
  return encoding.startsWith('utf-') ? encoding : 'legacy';
}

/** `encoding` is set when lines of the one version can stand in the other. */
export async function compare(
  before: Buffer | undefined,
  after: Buffer | undefined,
  modeChanged: boolean,
): Promise<GitComparison & { encoding?: string }> {
  const [old, fresh] = [before && (await decodeText(before)), after && (await decodeText(after))];
  if (!before || !after || !old || !fresh) return {};
  const text = { before: shown(old.text), after: shown(fresh.text) };
  const families = [family(old.encoding), family(fresh.encoding)];
  const isWide = families.some((name) => name.startsWith('utf-16'));
  const mixable = families[0] === families[1] || (!isWide && (isAscii(before) || isAscii(after)));
  const comparison = { text, ...(mixable && { encoding: fresh.encoding }) };
  if (before.equals(after)) return { ...comparison, unseen: modeChanged ? 'mode' : 'nothing' };
  if (old.text === fresh.text) return { ...comparison, unseen: 'encoding' };
  const sameWords = old.text.replaceAll('\r\n', '\n') === fresh.text.replaceAll('\r\n', '\n');
  return sameWords ? { ...comparison, unseen: 'lineEnds' } : comparison;
}
