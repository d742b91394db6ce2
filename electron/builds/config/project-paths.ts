import { realpath, stat } from 'node:fs/promises';
import path from 'node:path';
import { relativeInside } from '../../platform/paths.ts';

/** No system opens a longer path. */
const LONGEST_PATH = 4096;
const LONGEST_GLOB = 4000;
const MOST_WILDCARDS_IN_A_NAME = 7;

/** A path as someone typed it, from the root and with forward slashes. Undefined when it leads outside. */
export function projectPath(root: string, typed: string): string | undefined {
  if (typed.length > LONGEST_PATH) return undefined;
  const slashed = typed.trim().replaceAll('\\', '/');
  const foreignDrive = /^[a-z]:\//i.test(slashed) && !path.isAbsolute(slashed);
  if (foreignDrive || /^~(\/|$)/.test(slashed)) return undefined;
  const relative = relativeInside(root, path.resolve(root, slashed));
  return relative === '' ? '.' : relative;
}

/** Like `projectPath`, and a link may not lead outside either. The folder may be one that a build has yet to make. */
export async function projectFolder(root: string, typed: string): Promise<string | undefined> {
  const folder = projectPath(root, typed);
  if (folder === undefined) return undefined;
  for (let existing = folder; existing !== '.'; existing = path.posix.dirname(existing)) {
    const real = await realpath(path.join(root, existing)).catch(() => undefined);
    if (real) return relativeInside(await realpath(root), real) === undefined ? undefined : folder;
  }
  return folder;
}

/** A glob for exactly this path. It has no backslashes, since in `build.yml` those separate folders. */
export function literalGlob(file: string): string {
  return file.replace(/[[\](){}*?|]/g, '[$&]').replace(/^!/, '[#!]');
}

/** Whether compiling it, or matching a name against it, could take minutes. */
export function isHeavyGlob(glob: string): boolean {
  const wildcards = (name: string): number => name.match(/\*+/g)?.length ?? 0;
  return glob.length > LONGEST_GLOB || glob.split(/[\\/,|]/).some((name) => wildcards(name) > MOST_WILDCARDS_IN_A_NAME);
}

export function folderGlob(folder: string): string {
  return folder === '.' ? '**' : `${literalGlob(folder)}/**`;
}

/** What one entry of `watch` stands for. Undefined when it leads outside the project. */
export async function watchGlobs(root: string, typed: string): Promise<string[] | undefined> {
  const sign = /^!(?!\()/.test(typed.trim()) ? '!' : '';
  const entry = typed.trim().slice(sign.length);
  // As in .gitignore, a leading slash may stand for the root.
  const glob = projectPath(root, entry) ?? (/^[\\/]/.test(entry) ? projectPath(root, `.${entry}`) : undefined);
  if (glob === undefined) return undefined;
  const found = await stat(path.join(root, glob)).catch(() => undefined);
  if (found) return [sign + (found.isDirectory() ? folderGlob(glob) : literalGlob(glob))];
  if (/[\\/]$/.test(entry)) return [`${sign}${glob}/**`];
  const mayBeFolder = !/[*.]/.test(path.posix.basename(glob));
  return mayBeFolder ? [sign + glob, `${sign}${glob}/**`] : [sign + glob];
}
