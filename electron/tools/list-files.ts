import { readdir } from 'node:fs/promises';
import path from 'node:path';
import { z } from 'zod';
import type { JudgedPath } from '../permissions/action.ts';
import { isProtectedName } from '../permissions/protected-paths.ts';
import { relativeInside } from '../platform/paths.ts';
import { explain, locate, MAX_OUTPUT_LENGTH, missing, nameOf, statIfPresent } from './files.ts';
import { ignoreTestUnder } from './ignore-files.ts';
import { optional } from './parameters.ts';
import { type Tool, type ToolContext, ToolError } from './tool.ts';

const MAX_ENTRIES = 500;

const input = z.object({ path: optional(z.string()), recursive: optional(z.boolean()) });

export const listFiles: Tool<z.infer<typeof input>> = {
  name: 'list_files',
  description: 'List a folder (default: the project root), without ignored files. Folders end in "/".',
  input,
  action: async ({ path: given = '.' }, context) => ({ kind: 'read', path: await locate(given, context) }),

  async run({ path: given = '.', recursive = false }, context) {
    const start = await locate(given, context);
    const stats = await statIfPresent(start);
    if (!stats) throw missing(start);
    if (!stats.isDirectory()) throw new ToolError(`${nameOf(start)} is not a folder. Use read_file for a file.`);

    const names: string[] = [];
    let length = 0;
    for await (const name of walk(start, recursive, context)) {
      length += name.length + 1;
      if (names.length === MAX_ENTRIES || length > MAX_OUTPUT_LENGTH) {
        const note = `[Cut after ${names.length} entries, upper levels first. List a folder further down, or search.]`;
        return { output: [...names.sort(), note].join('\n') };
      }
      names.push(name);
    }
    return { output: names.sort().join('\n') || `${nameOf(start)} is empty, apart from any ignored files.` };
  },
};

/** Level by level, so that a cut list still shows the shape of the whole. Links are named and never followed. */
async function* walk(start: JudgedPath, recursive: boolean, { root, signal }: ToolContext): AsyncGenerator<string> {
  const isIgnored = await ignoreTestUnder(start, root);
  const queue = [start.absolute];
  for (const folder of queue) {
    signal.throwIfAborted();
    const entries = await readdir(folder, { withFileTypes: true }).catch(
      folder === start.absolute ? explain(nameOf(start)) : () => [],
    );
    for (const entry of entries) {
      const absolute = path.join(folder, entry.name);
      const slash = entry.isDirectory() ? '/' : '';
      if (await isIgnored(absolute, entry.isDirectory())) continue;
      yield `${relativeInside(root, absolute) ?? absolute}${slash}${entry.isSymbolicLink() ? ' (link)' : ''}`;
      if (recursive && slash && !isProtectedName(entry.name)) queue.push(absolute);
    }
  }
}
