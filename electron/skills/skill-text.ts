import { readdir } from 'node:fs/promises';
import path from 'node:path';
import { SKIPPED_FOLDERS } from '../platform/skipped-names.ts';
import type { InstalledSkill } from './skill-library.ts';

/** The list goes with every request. Past this length, skills are listed by name alone. */
const LIST_LENGTH = 12_000;
const BODY_LENGTH = 50_000;
const LISTED_FILES = 50;

export function describeSkills(skills: readonly InstalledSkill[]): string | undefined {
  if (skills.length === 0) return undefined;
  let length = 0;
  const lines = skills.map(({ name, description }) => {
    length += name.length + description.length;
    return length > LIST_LENGTH ? `- ${name}` : `- ${name}: ${description}`;
  });
  return ['Skills. When one fits the task, load it with use_skill first:', ...lines].join('\n');
}

/** A skill as the model reads it: its text, and what else its folder holds. */
export async function presentSkill({ name, body, folder }: InstalledSkill): Promise<string> {
  const files = folder ? await otherFiles(folder) : [];
  return [
    `<skill name=${JSON.stringify(name)}>`,
    body.slice(0, BODY_LENGTH).toWellFormed(),
    ...(body.length > BODY_LENGTH ? ['[Cut here. use_skill with file "SKILL.md" and start_line reads on.]'] : []),
    '</skill>',
    ...(files.length > 0 ? [`Its folder is ${folder}. use_skill with "file" reads: ${files.join(', ')}`] : []),
  ].join('\n');
}

/** The shallowest first. */
async function otherFiles(folder: string): Promise<string[]> {
  const files: string[] = [];
  const folders = [''];
  for (const inner of folders) {
    const entries = await readdir(path.join(folder, inner), { withFileTypes: true }).catch(() => []);
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const file = inner + entry.name;
      if (entry.name.startsWith('.') || SKIPPED_FOLDERS.has(entry.name) || /^skill\.md$/i.test(file)) continue;
      if (!entry.isDirectory()) files.push(file);
      else if (folders.length < LISTED_FILES) folders.push(`${file}/`);
    }
    if (files.length > LISTED_FILES) return [...files.slice(0, LISTED_FILES), '…'];
  }
  return files;
}
