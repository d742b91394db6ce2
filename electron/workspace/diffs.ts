import type { ChangeSet, FileDiff } from '#shared/domain/changes.ts';
import { decodeText } from '../platform/text-file.ts';
import { changesMode, isFolderEntry, netEdits, netFolderChange } from './edits.ts';
import type { Workspace } from './workspace.ts';

const MAX_SHOWN_BYTES = 2 * 1024 * 1024;
/** A command can change thousands of files. Past this many, they are listed without their text. */
const MAX_SHOWN_FILES = 200;
const COUNTING_TIME_MS = 200;

async function textOf(workspace: Workspace, hash: string | null): Promise<string | undefined> {
  if (hash === null) return '';
  const content = await workspace.readVersion(hash);
  return content && content.byteLength <= MAX_SHOWN_BYTES ? (await decodeText(content))?.text : undefined;
}

async function countLines(before: string, after: string): Promise<Pick<FileDiff, 'linesAdded' | 'linesRemoved'>> {
  const { diffLines } = await import('diff');
  const parts = diffLines(before, after, { timeout: COUNTING_TIME_MS });
  if (!parts) return { linesAdded: after.split('\n').length, linesRemoved: before.split('\n').length };
  const sum = (side: 'added' | 'removed'): number =>
    parts.reduce((all, part) => all + (part[side] ? part.count : 0), 0);
  return { linesAdded: sum('added'), linesRemoved: sum('removed') };
}

/** The net effect of these change sets. A file that ended as it began is left out. */
export async function diffChanges(workspace: Workspace, changeSets: readonly string[]): Promise<FileDiff[]> {
  const diffs: FileDiff[] = [];
  for (const [path, entries] of workspace.ledger.byPath(changeSets)) {
    const edits = entries.filter((entry) => !isFolderEntry(entry));
    const beforeHash = edits[0]?.before ?? null;
    const afterHash = edits.at(-1)?.after ?? null;
    const folder = beforeHash === afterHash && netFolderChange(entries);
    if (folder) diffs.push({ path, kind: folder, linesAdded: 0, linesRemoved: 0 });
    if (beforeHash === afterHash && (afterHash === null || !netEdits(entries).some(changesMode))) continue;
    const kind = beforeHash === null ? 'added' : afterHash === null ? 'deleted' : 'modified';
    const shown = diffs.length < MAX_SHOWN_FILES;
    const [before, after] = shown ? [await textOf(workspace, beforeHash), await textOf(workspace, afterHash)] : [];
    diffs.push(
      before === undefined || after === undefined
        ? { path, kind, linesAdded: 0, linesRemoved: 0 }
        : { path, kind, ...(await countLines(before, after)), text: { before, after } },
    );
  }
  return diffs;
}

/** For a person, who must be told when a clean-up has taken the changes, rather than shown none. */
export function showChanges(workspace: Workspace, changeSets: readonly string[]): Promise<FileDiff[]> {
  return workspace.using(changeSets, () => diffChanges(workspace, changeSets));
}

export async function summariseChanges(workspace: Workspace, id: string): Promise<ChangeSet> {
  const diffs = await diffChanges(workspace, [id]);
  return { id, files: diffs.map(({ text: _text, ...change }) => change) };
}
