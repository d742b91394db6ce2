import path from 'node:path';
import { formatDiagnostic } from '#shared/domain/diagnostics.ts';
import type { BuildResult, Version, VersionFile } from '#shared/domain/rigor.ts';
import type { BuildStatus } from '../../builds/builds.ts';
import { cutMiddle } from '../../chat/cut-middle.ts';
import type { ChatScope } from '../../chat/services.ts';
import { readDiskFile } from '../../workspace/disk.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { levelOf } from '../journal/journal.ts';
import { changeSetsOf, currentTask, latestReview, standingVersion, type Task } from '../journal/task.ts';
import { ordinaryPath, readOrdinaryFile } from '../pictures/project-file.ts';
import type { ReadFile } from '../pictures/studio.ts';
import type { RigorServices } from '../services.ts';

export const MOST_FILES_KEPT = 200;
const LISTED_PROBLEMS = 15;
const MAX_PROBLEM_LENGTH = 800;
/** A time of day in a build's output would tell which version is newer. */
const CLOCK = /\b(\d{4}-\d\d-\d\d[T ])?\d\d:\d\d:\d\d([.,]\d+)?Z?(?![\d:])/g;

/** The files that the task has written, as they are now. */
export async function touchedFiles(workspace: Workspace, task: Task): Promise<VersionFile[]> {
  const files: VersionFile[] = [];
  for (const [name, writes] of workspace.ledger.byPath(changeSetsOf(task))) {
    const file = await readDiskFile(path.resolve(workspace.root, name)).catch(() => null);
    const hash = file === 'other' ? (writes.at(-1)?.after ?? null) : (file?.hash ?? null);
    files.push({ path: name, hash, writes: writes.length, start: writes[0]?.before ?? null });
  }
  return files.sort((a, b) => (a.path < b.path ? -1 : 1));
}

/** The files of an earlier version, with those that only later work has touched. */
export function filesOf(version: Version, touched: readonly VersionFile[]): VersionFile[] {
  const known = new Map(version.files.map((file) => [file.path, file]));
  return touched.map(({ path: name, start }) => known.get(name) ?? { path: name, hash: start, start, writes: 0 });
}

export function changedSince(version: Version, touched: readonly VersionFile[]): string[] {
  return filesOf(version, touched).flatMap((file, index) => (file.hash === touched[index]?.hash ? [] : file.path));
}

/** What the next review of the chat's open task will compare with. */
function standingFiles(chat: ChatScope): VersionFile[] {
  const review = levelOf(chat) === 'off' ? undefined : latestReview(currentTask(chat.log.events));
  return review ? standingVersion(review).files : [];
}

/** Secrets are not kept, and so are shown to nobody. */
export async function keepContents(
  { versions, chats, chatServices }: RigorServices,
  touched: VersionFile[],
): Promise<void> {
  const { workspace } = chatServices;
  for (const file of touched.filter(({ hash, start }) => hash !== start).slice(0, MOST_FILES_KEPT)) {
    if (!(await ordinaryPath(workspace.root, file.path))) continue;
    await versions.save(await readOrdinaryFile(workspace.root, file.path));
    if (file.start) await versions.save(await workspace.readVersion(file.start));
  }
  const needed = (): Set<string | null> =>
    new Set([...touched, ...chats.all.flatMap(standingFiles)].flatMap(({ hash, start }) => [hash, start]));
  // A file that cannot be removed now is no reason to fail a review.
  await versions.prune(needed).catch(() => undefined);
}

/** The project as it is in this version. Nothing that it gives tells whether that version is the one on the disk. */
export function readerOf({ versions, chatServices }: RigorServices, files: readonly VersionFile[]): ReadFile {
  const { root } = chatServices.workspace;
  const fold = (name: string): string => name.normalize('NFC').toLowerCase();
  return async (given) => {
    const name = await ordinaryPath(root, given);
    if (name === undefined) return undefined;
    const file = files.find((one) => one.path === name) ?? files.find((one) => fold(one.path) === fold(name));
    if (!file) return readOrdinaryFile(root, name);
    return file.hash === null ? undefined : versions.read(file.hash);
  };
}

export function buildResults(statuses: readonly BuildStatus[], mask: (text: string) => string): BuildResult[] {
  return statuses.map(({ definition, state, diagnostics }) => ({
    name: definition.name,
    state,
    problems: diagnostics
      .toSorted((a, b) => Number(b.severity === 'error') - Number(a.severity === 'error'))
      .slice(0, LISTED_PROBLEMS)
      .map((problem) => ({ ...problem, message: problem.message.replace(CLOCK, '[time]') }))
      .map((problem) => cutMiddle(mask(formatDiagnostic(problem)), MAX_PROBLEM_LENGTH)),
  }));
}

export function describeBuilds(builds: readonly BuildResult[]): string {
  return builds
    .flatMap(({ name, state, problems }) => [`${name}: ${state === 'idle' ? 'not run' : state}`, ...problems])
    .join('\n');
}
