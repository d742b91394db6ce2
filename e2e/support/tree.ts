import { lstatSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import path from 'node:path';

/** Every file, folder and link under `root`, with its bytes and mode, to show that nothing has changed. */
export function treeOf(root: string): Record<string, string> {
  const entries = readdirSync(root, { recursive: true, withFileTypes: true }).map((entry) => {
    const file = path.join(entry.parentPath, entry.name);
    const target = entry.isSymbolicLink() ? readlinkSync(file) : '';
    const content = entry.isFile() ? readFileSync(file, 'latin1') : target;
    return [path.relative(root, file), `${lstatSync(file).mode.toString(8)} ${content}`] as const;
  });
  return Object.fromEntries(entries);
}
