import { readlink, realpath } from 'node:fs/promises';
import path from 'node:path';

/** As many as Linux follows. */
const MAX_LINKS = 40;

/**
 * Where a write to the absolute path `file` would land: like `realpath`, but the file and its folders need not exist,
 * and a dangling link counts as its target. Rejects with ELOOP on a cycle of links.
 */
export async function resolveLinks(file: string): Promise<string> {
  let links = 0;
  const resolve = async (current: string): Promise<string> => {
    const real = await realpath(current).catch(() => undefined);
    if (real !== undefined) return real;
    if (path.dirname(current) === current) return current;
    const parent = await resolve(path.dirname(current));
    const entry = path.join(parent, path.basename(current));
    const target = await readlink(entry).catch(() => undefined);
    if (target === undefined) return realpath(entry).catch(() => entry);
    if (++links > MAX_LINKS) throw Object.assign(new Error(`Too many levels of links: ${file}`), { code: 'ELOOP' });
    return resolve(joinAsGiven(parent, target));
  };
  return resolve(file);
}

/** `path.resolve` folds `link/..` away, whereas a POSIX system goes up from the link's target. */
export function joinAsGiven(folder: string, file: string): string {
  if (process.platform === 'win32') return path.resolve(folder, file);
  return path.isAbsolute(file) ? file : `${folder}/${file}`;
}
