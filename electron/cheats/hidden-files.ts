import type { Cheat } from '#shared/domain/autofix.ts';
import { languageOf, stemOf } from './languages.ts';
import type { ChangedFile } from './source.ts';

/** Code that lives on under a name that its checks pass over: `a.ts` as `a.js` or `a.ts.bak`, `a.go` as `_a.go`. */
export function findHiddenFiles(files: readonly ChangedFile[]): Cheat[] {
  const added = Map.groupBy(
    files.filter(({ before }) => before === undefined),
    ({ path }) => stemOf(path).replace(/^[_.]/, ''),
  );
  return files.flatMap(({ path, before, after }): Cheat[] => {
    if (after !== undefined || !languageOf(path)) return [];
    const isTyped = (name: string): boolean => /\.[cm]?tsx?$/.test(name);
    const heirs = added.get(stemOf(path)) ?? [];
    const hides = (heir: ChangedFile): boolean =>
      languageOf(heir.path, heir.after)
        ? (isTyped(path) && /\.[cm]?jsx?$/.test(heir.path)) || /(^|\/)[_.][^/]*\.go$/.test(heir.path)
        : heir.path.startsWith(path) || heir.after === before;
    return heirs.length > 0 && heirs.every(hides) ? [{ kind: 'fileHidden', subject: path }] : [];
  });
}
