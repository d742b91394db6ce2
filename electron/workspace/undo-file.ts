import path from 'node:path';
import { madeUpHash } from '../checkpoints/file-state.ts';
import { LINK, plainMode } from '../checkpoints/modes.ts';
import { contentHash } from '../platform/content-hash.ts';
import { readDiskFile } from './disk.ts';
import { isBehindLink, readDiskEntry } from './disk-entry.ts';
import { changesMode, type NetEdit } from './edits.ts';
import type { Writer } from './ledger.ts';
import { type Reverted, revertEdit } from './merge.ts';
import type { Workspace } from './workspace.ts';

/** `conflict`: it has changed since, and that stays. `lost`: no checkpoint holds what it was. */
export type FileOutcome = 'whole' | 'conflict' | 'lost';

export interface Undoing {
  workspace: Workspace;
  writer: Writer;
  /** Whether the store lacks an old version of any of the files. */
  isAnyLost(): Promise<boolean>;
}

/** A write is recorded ahead, so after a crash the last of several may never have happened. */
function revertJoined(
  present: Uint8Array,
  before: Uint8Array,
  between: Uint8Array | null | undefined,
  after: Uint8Array,
): Reverted {
  const atOnce = revertEdit(present, before, after);
  if (!atOnce.conflict || !between) return atOnce;
  const last = revertEdit(present, between, after);
  const rest = last.conflict ? last : revertEdit(last.content, before, between);
  return rest.conflict ? atOnce : rest;
}

/** Takes `edits`, the net edits to one path, out of it. */
export async function undoFile(undoing: Undoing, name: string, edits: readonly NetEdit[]): Promise<FileOutcome> {
  const { workspace, writer } = undoing;
  const file = path.resolve(workspace.root, name);
  const literal = edits.some(({ beforeMode, afterMode }) => (beforeMode ?? afterMode) !== undefined);
  if (literal && (await isBehindLink(workspace.root, name))) return edits[0]?.before === null ? 'whole' : 'conflict';
  const present = await (literal ? readDiskEntry : readDiskFile)(file);
  const read = (hash: string | null) => (hash === null ? null : workspace.readVersion(hash));
  if (present === 'other') return (await read(edits.at(-1)?.after ?? null)) === undefined ? 'lost' : 'conflict';

  let content = present?.content ?? null;
  let mode = present?.mode;
  let outcome: FileOutcome = 'whole';
  // A file too large for checkpoints is known to them by its size and time.
  const stamp = present && madeUpHash({ size: present.content.byteLength, mtimeMs: present.modifiedAt });
  const isStamped = (hash: string | null): boolean => content === present?.content && hash === stamp;
  const is = (hash: string | null, itsMode?: number): boolean =>
    isStamped(hash) || (hash === (content && contentHash(content)) && (mode === LINK) === (itsMode === LINK));

  for (const edit of edits.toReversed()) {
    const hasLink = [mode, edit.beforeMode, edit.afterMode].includes(LINK);
    if (!hasLink && changesMode(edit) && mode === edit.afterMode) mode = edit.beforeMode;
    if (is(edit.before, edit.beforeMode) || (edit.before === edit.after && !hasLink)) continue;
    const before = await read(edit.before);
    // A large file may be one that was moved here, and cannot come back where it was.
    if (before === undefined || (isStamped(edit.after) && (await undoing.isAnyLost()))) outcome = 'lost';
    else if (is(edit.after, edit.afterMode)) {
      if (!before) mode = undefined;
      else if (!content || hasLink) mode = edit.beforeMode ?? (hasLink ? plainMode(false) : undefined);
      content = before;
    } else {
      const after = await read(edit.after);
      const between = await read(edit.beforeLast ?? null);
      const reverted =
        content && before && after && !hasLink ? revertJoined(content, before, between, after) : undefined;
      content = reverted?.content ?? content;
      if (reverted?.conflict !== false && outcome === 'whole') outcome = 'conflict';
    }
  }

  const executable = present ? undefined : edits[0]?.wasExecutable;
  const expectedHash = present?.hash ?? null;
  await workspace.write(writer, { file, content, expectedHash, executable, literal: literal ? { mode } : undefined });
  return outcome;
}
