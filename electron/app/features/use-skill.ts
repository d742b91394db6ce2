import path from 'node:path';
import { z } from 'zod';
import type { JudgedPath } from '../../permissions/action.ts';
import { judgePath } from '../../permissions/judge-path.ts';
import { readSmallText } from '../../platform/cached-text.ts';
import { relativeInside } from '../../platform/paths.ts';
import { findSkill, type InstalledSkill } from '../../skills/skill-library.ts';
import { presentSkill } from '../../skills/skill-text.ts';
import { type Tool, ToolError } from '../../tools/tool.ts';

const PAGE_LENGTH = 50_000;

const input = z.object({
  name: z.string().min(1),
  file: z.string().nullish().describe("Another file of the skill, from the skill's folder"),
  start_line: z.coerce.number().int().nullish(),
});

async function fileOf({ name, folder }: InstalledSkill, file: string, root: string): Promise<JudgedPath> {
  if (!folder) throw new ToolError(`The skill "${name}" has no other files.`);
  const judged = await judgePath(root, path.resolve(folder, file));
  if (relativeInside(folder, judged.absolute) === undefined) {
    throw new ToolError(`${file} is outside the folder of the skill "${name}". Use read_file for other files.`);
  }
  return judged;
}

function pageOf(text: string, firstLine: number): string {
  const rest = text
    .split('\n')
    .slice(firstLine - 1)
    .join('\n');
  if (rest.length <= PAGE_LENGTH) return rest || 'There is no text here.';
  const lineEnd = rest.lastIndexOf('\n', PAGE_LENGTH);
  const page = rest.slice(0, lineEnd > 0 ? lineEnd : PAGE_LENGTH).toWellFormed();
  return `${page}\n[Cut here. Go on with start_line ${firstLine + page.split('\n').length}.]`;
}

/** `skills` are those that the chat may load. */
export function skillLoader(skills: () => Promise<InstalledSkill[]>): Tool<z.infer<typeof input>> {
  async function named(name: string): Promise<InstalledSkill> {
    const all = await skills();
    const skill = findSkill(all, name);
    if (skill) return skill;
    throw new ToolError(`There is no skill "${name}". The skills are: ${all.map((other) => other.name).join(', ')}.`);
  }

  return {
    name: 'use_skill',
    description: "Loads a skill's instructions, or with `file` another of its files.",
    input,
    async action({ name, file }, { root }) {
      const judged = file ? await fileOf(await named(name), file, root) : undefined;
      // The user's own skills lie outside the project, and are there to be read.
      const isGuarded = judged && (judged.protected || judged.relative !== undefined);
      return isGuarded ? { kind: 'read', path: judged } : { kind: 'none' };
    },
    async run({ name, file, start_line }, { root }) {
      const skill = await named(name);
      if (!file) return { output: await presentSkill(skill) };
      const text = await readSmallText((await fileOf(skill, file, root)).absolute);
      if (text === undefined) throw new ToolError(`The skill "${name}" has no text file ${file} of up to 1 MB.`);
      return { output: pageOf(text, Math.max(1, start_line ?? 1)) };
    },
  };
}
