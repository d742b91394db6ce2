import { readdir } from 'node:fs/promises';
import path from 'node:path';
import { z } from 'zod';
import type { JudgedPath } from '../permissions/action.ts';
import { createPathJudge } from '../permissions/judge-path.ts';
import { readText } from '../platform/text-file.ts';
import { grammarOf, LANGUAGE_NAMES } from '../syntax/definition-kinds.ts';
import type { SourceFile } from '../syntax/definitions.ts';
import { explain, loadText, locate, MAX_OUTPUT_LENGTH, missing, nameOf, statIfPresent } from './files.ts';
import { ignoreTestUnder } from './ignore-files.ts';
import { inWorker } from './in-worker.ts';
import { type Tool, type ToolContext, ToolError } from './tool.ts';

const MAX_FILES = 200;
const MAX_ENTRIES = 20_000;
const MAX_TOTAL_LENGTH = 4_000_000;
/** In a folder, a larger file is taken to be generated. */
const MAX_BYTES_IN_FOLDER = 1_000_000;

const input = z.object({ path: z.string() });

interface Sources {
  files: SourceFile[];
  /** There are more than these. */
  cut: boolean;
}

export const listCodeDefinitionNames: Tool<z.infer<typeof input>> = {
  name: 'list_code_definition_names',
  description: 'List the classes, functions and types of a source file or folder, with their lines.',
  input,
  action: async ({ path: given }, context) => ({ kind: 'read', path: await locate(given || '.', context) }),

  async run({ path: given }, context) {
    const target = await locate(given || '.', context);
    const stats = await statIfPresent(target);
    if (!stats) throw missing(target);
    const { files, cut } = stats.isDirectory() ? await sourcesUnder(target, context) : await sourceAt(target);
    const listed = files.length > 0 ? await inWorker('definitions', files, context.signal) : [];
    const text = listed.flatMap(({ name, lines }) => (lines.length > 0 ? [name, ...lines] : [])).join('\n');
    if (!cut && text.length <= MAX_OUTPUT_LENGTH) {
      return { output: text || `No definitions in ${nameOf(target)}. The languages read are ${LANGUAGE_NAMES}.` };
    }
    const kept = text.length > MAX_OUTPUT_LENGTH ? text.slice(0, text.lastIndexOf('\n', MAX_OUTPUT_LENGTH)) : text;
    const advice = stats.isDirectory() ? 'Name a folder further down, or a file' : 'Use search_files for the rest';
    return { output: `${kept}\n[Cut here. ${advice}.]` };
  },
};

async function sourceAt(file: JudgedPath): Promise<Sources> {
  const name = nameOf(file);
  const text = (await loadText(file))?.text ?? '';
  const grammar = grammarOf(name, text);
  if (!grammar) throw new ToolError(`${name} is in none of these languages: ${LANGUAGE_NAMES}. Use read_file.`);
  if (text.length > MAX_TOTAL_LENGTH) throw new ToolError(`${name} is too large to parse. Use search_files on it.`);
  return { files: [{ name, grammar, text }], cut: false };
}

/** Upper levels first. As in a search, links and ignored, protected, binary and huge files are passed over. */
async function sourcesUnder(start: JudgedPath, { root, signal }: ToolContext): Promise<Sources> {
  const isIgnored = await ignoreTestUnder(start, root);
  const judge = await createPathJudge(root);
  const files: SourceFile[] = [];
  const queue = [start.absolute];
  let length = 0;
  let seen = 0;
  for (const folder of queue) {
    const entries = await readdir(folder, { withFileTypes: true }).catch(
      folder === start.absolute ? explain(nameOf(start)) : () => [],
    );
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      signal.throwIfAborted();
      if (++seen > MAX_ENTRIES) return { files, cut: true };
      const absolute = path.join(folder, entry.name);
      const grammar = entry.isFile() ? grammarOf(entry.name) : undefined;
      if (!(grammar || entry.isDirectory()) || (await isIgnored(absolute, entry.isDirectory()))) continue;
      const judged = await judge(absolute, folder).catch(() => undefined);
      if (!judged || (judged.protected && !start.protected)) continue;
      if (!grammar) {
        queue.push(absolute);
        continue;
      }
      if (files.length === MAX_FILES || length > MAX_TOTAL_LENGTH) return { files, cut: true };
      const text = await readText(absolute, MAX_BYTES_IN_FOLDER).catch(() => undefined);
      if (text) files.push({ name: nameOf(judged), grammar, text });
      length += text?.length ?? 0;
    }
  }
  return { files, cut: false };
}
