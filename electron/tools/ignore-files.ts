import path from 'node:path';
import ignore, { type Ignore } from 'ignore';
import type { JudgedPath } from '../permissions/action.ts';
import { relativeInside } from '../platform/paths.ts';
import { readText } from '../platform/text-file.ts';

const IGNORE_FILES = ['.git/info/exclude', '.gitignore', '.ignore'];
const SKIPPED = new Set(['.git', 'node_modules']);

/** Whether an entry is left out. Its folders up to the start are taken to be in. */
export type IgnoreTest = (absolute: string, isFolder: boolean) => Promise<boolean>;

/** The project's ignore files as they apply under `start`. Whoever names an ignored folder wants to see into it. */
export async function ignoreTestUnder(start: JudgedPath, root: string): Promise<IgnoreTest> {
  const fromRoot = ignoreTestFrom(root);
  const hidden = start.relative === undefined || (await isIgnoredOnTheWay(fromRoot, root, start.relative, true));
  return hidden ? ignoreTestFrom(start.absolute) : fromRoot;
}

/** Tests every step of `relative`, which has forward slashes, from `folder` down. */
export async function isIgnoredOnTheWay(
  test: IgnoreTest,
  folder: string,
  relative: string,
  isFolder: boolean,
): Promise<boolean> {
  const names = relative.split('/').filter(Boolean);
  for (let count = 1; count <= names.length; count++) {
    if (await test(path.join(folder, ...names.slice(0, count)), isFolder || count < names.length)) return true;
  }
  return false;
}

function ignoreTestFrom(top: string): IgnoreTest {
  const cache = new Map<string, Promise<Ignore>>();
  return async (absolute, isFolder) => {
    if (SKIPPED.has(path.basename(absolute))) return true;
    // The nearest folder with a rule on the matter decides.
    for (let folder = path.dirname(absolute); ; folder = path.dirname(folder)) {
      const rules = cache.get(folder) ?? readRules(folder);
      cache.set(folder, rules);
      const { ignored, unignored } = (await rules).test(`${relativeInside(folder, absolute)}${isFolder ? '/' : ''}`);
      if (ignored || unignored || !relativeInside(top, folder)) return ignored;
    }
  };
}

async function readRules(folder: string): Promise<Ignore> {
  const texts = await Promise.all(IGNORE_FILES.map((name) => readText(path.join(folder, name)).catch(() => '')));
  return ignore({ ignorecase: process.platform !== 'linux', allowRelativePaths: true }).add(texts.join('\n'));
}
