import { randomUUID } from 'node:crypto';
import { resolve } from 'node:path';
import type { BuildStatus } from '../builds/builds.ts';
import { decodeText } from '../platform/text-file.ts';
import { readDiskFile } from '../workspace/disk.ts';
import { differsInLayoutOnly } from '../workspace/merge.ts';
import type { Change } from '../workspace/workspace.ts';
import type { AutofixServices } from './services.ts';

const REWRITES_SOURCES =
  /--(?:fix|write|apply|autocorrect|in-place)\b|\b(?:gofmt|goimports|prettier|shfmt)\b.* -w\b|(?<!-)\b(?:fmt|format|black|isort|generate|codegen)(?:\s|$)/;
const ONLY_CHECKS = /(?:--check|--diff|-dry-run|--verify-no-changes)\b/;

export function rewritesSources(command: string): boolean {
  return command.split(/&&|\|\||[;\n]/).some((part) => REWRITES_SOURCES.test(part) && !ONLY_CHECKS.test(part));
}

function ranARewriter(statuses: readonly BuildStatus[]): boolean {
  return statuses.some(
    ({ state, definition }) =>
      state !== 'idle' && [definition.command, ...definition.scriptBodies].some(rewritesSources),
  );
}

async function textOf(content: Uint8Array | undefined): Promise<string | undefined> {
  return content && (await decodeText(content))?.text;
}

/**
 * A file of the task changed while a build ran. If the build is the likely writer, the change joins the task's own, so
 * that the task goes on and an undo can take both back. Resolves to whether it did.
 */
export async function adoptRewrite(
  { workspace, builds }: AutofixServices,
  { path, before, after }: Change,
  changeSets: readonly string[],
): Promise<boolean> {
  const lastWrite = (): { after: string | null; changeSet?: string } | undefined =>
    workspace.ledger.byPath(changeSets).get(path)?.at(-1);
  const changeSet = lastWrite()?.changeSet;
  if (changeSet === undefined) return false;
  const onDisk = await readDiskFile(resolve(workspace.root, path));
  if (before === null || !onDisk || onDisk === 'other' || onDisk.hash !== after) return false;
  const [old, now] = [await textOf(await workspace.readVersion(before)), await textOf(onDisk.content)];
  const signs = [
    old !== undefined && now !== undefined && differsInLayoutOnly(old, now),
    ranARewriter(builds.statuses),
  ];
  if (!signs.includes(true)) return false;

  const writer = { author: 'fixer' as const, changeSet };
  // The watcher only hashes. The cheat check and the undo need the new text in the store.
  // A save that falls between these two checkpoints is the user's, and must not join the task.
  await workspace.observe({ author: 'user', changeSet: randomUUID() }, () => Promise.resolve());
  if (!(await workspace.readVersion(onDisk.hash))) return false;
  // With one sign alone it may still be the user's text, so the window asks before it undoes that.
  const unsure = signs.includes(false);
  if (lastWrite()?.after === before) workspace.ledger.record([{ ...writer, path, before, after, unsure }]);
  return true;
}
