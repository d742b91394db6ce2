import { randomUUID } from 'node:crypto';
import { chmod, readFile, stat } from 'node:fs/promises';
import path from 'node:path';
import { z } from 'zod';
import { FailureError } from '#shared/domain/failure.ts';
import type { GitDiscard } from '#shared/domain/git.ts';
import { type Restoration, settleIndex } from '../../../git/discard.ts';
import { someOf } from '../../../git/failures.ts';
import type { Repository } from '../../../git/repository.ts';
import { writeAtomically } from '../../../platform/atomic-write.ts';
import { undoChanges } from '../../../workspace/undo.ts';
import type { Project } from '../../project.ts';

const MOST_KEPT = 50;
const listSchema = z.array(z.object({ changeSet: z.string(), path: z.string(), count: z.number() }));

function listFile({ folder }: Project): string {
  return path.join(folder, 'discards.json');
}

/** The latest last. It only names change sets: the versions themselves are in the checkpoint store. */
export async function readDiscards(project: Project): Promise<GitDiscard[]> {
  try {
    return listSchema.parse(JSON.parse(await readFile(listFile(project), 'utf8')));
  } catch {
    return [];
  }
}

function saveDiscards(project: Project, discards: GitDiscard[]): Promise<void> {
  return writeAtomically(listFile(project), Buffer.from(JSON.stringify(discards.slice(-MOST_KEPT))));
}

/** The workspace makes no write for a change of mode alone. */
async function setExecutable(file: string, executable: boolean): Promise<void> {
  const { mode } = await stat(file);
  await chmod(file, executable ? mode | ((mode & 0o444) >> 2) : mode & ~0o111);
}

/** The caller holds the write lease. */
export async function discard(
  project: Project,
  repository: Repository,
  plan: Restoration[],
): Promise<GitDiscard | null> {
  const [first] = plan;
  if (!first) return null;
  const made = { changeSet: randomUUID(), path: first.file, count: plan.length };
  const earlier = await readDiscards(project);
  // Listed ahead, so that a discard which stops halfway can be undone too.
  await saveDiscards(project, [...earlier, made]);
  const wroteAny = (): boolean => project.workspace.ledger.byPath([made.changeSet]).size > 0;
  try {
    for (const { file, content, expectedHash, executable } of plan) {
      await project.workspace.write({ author: 'user', changeSet: made.changeSet }, { file, content, expectedHash });
      if (executable !== undefined) await setExecutable(path.join(project.root, file), executable);
    }
  } finally {
    if (!wroteAny()) await saveDiscards(project, earlier);
  }
  // The files are right already. With the index locked, git may merely go on listing one of them.
  await settleIndex(repository, plan).catch(() => undefined);
  return wroteAny() ? made : null;
}

/** The caller holds the write lease. What the user has saved since stays. */
export async function undoDiscard(project: Project, changeSet: string): Promise<void> {
  const discards = await readDiscards(project);
  const others = discards.filter((other) => other.changeSet !== changeSet);
  if (others.length === discards.length) throw new FailureError('gitDiscardGone');
  const { conflicts } = await undoChanges(project.workspace, [changeSet], { unsure: 'undo' });
  await saveDiscards(project, others);
  if (conflicts.length > 0) throw new FailureError('gitUndoConflicts', { paths: someOf(conflicts), changeSet });
}
