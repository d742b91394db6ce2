import path from 'node:path';
import { FailureError, messageOf } from '#shared/domain/failure.ts';
import { readSmallText } from '../platform/cached-text.ts';

export const SKILL_FILE = 'SKILL.md';
const MAX_DESCRIPTION = 1024;
const VALID_NAME = /^(?=.{1,64}$)[a-z\d]+(-[a-z\d]+)*$/;
const FRONT_MATTER = /^\s*---[ \t]*\n((?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|$)/;
const USED_KEYS = new Set(['name', 'description', 'disable-model-invocation']);

export interface Skill {
  /** The one that it gives itself if that is valid, else its folder's. */
  name: string;
  /** On one line. */
  description: string;
  /** All that follows the front matter. */
  body: string;
  /** Its author wants it used only when the user picks it. */
  pickedOnly: boolean;
}

/** Rejects with a failure that says why the folder is not a usable skill. */
export async function readSkill(folder: string): Promise<Skill> {
  const file = path.join(folder, SKILL_FILE);
  return parseSkill(await readSmallText(file), file);
}

/** `file` names it in failures, and gives the folder's name. */
export async function parseSkill(text: string | undefined, file: string): Promise<Skill> {
  if (text === undefined) throw new FailureError('skillUnreadable', { file });
  const [head, frontMatter] = FRONT_MATTER.exec(text) ?? [];
  if (head === undefined || frontMatter === undefined) throw new FailureError('skillFrontMatterMissing', { file });
  const fields = await fieldsOf(frontMatter).catch((error: unknown) => {
    throw new FailureError('skillFrontMatterBroken', { file, detail: messageOf(error).replace(/:?\n[^]*/, '') });
  });
  const description = fields.get('description');
  if (!description) throw new FailureError('skillDescriptionMissing', { file });
  const name = fields.get('name') ?? '';
  return {
    name: VALID_NAME.test(name) ? name : path.basename(path.dirname(file)),
    description: description.slice(0, MAX_DESCRIPTION).toWellFormed(),
    body: text.slice(head.length).trim(),
    pickedOnly: /^(true|yes)$/i.test(fields.get('disable-model-invocation') ?? ''),
  };
}

/** The fields that hold text, each on one line. */
async function fieldsOf(frontMatter: string): Promise<Map<string, string>> {
  const { parse } = await import('yaml');
  const read = (source: string): unknown => parse(source, { schema: 'failsafe', uniqueKeys: false, logLevel: 'error' });
  let data: unknown;
  try {
    data = read(frontMatter);
  } catch {
    data = read(repaired(frontMatter));
  }
  return new Map(
    Object.entries(data ?? {}).flatMap(([key, value]) =>
      typeof value === 'string' ? [[key.toLowerCase(), value.replace(/\s+/g, ' ').trim()] as const] : [],
    ),
  );
}

/** People write front matter as prose. This quotes the plain values that matter, and blanks the keys that do not. */
function repaired(frontMatter: string): string {
  return frontMatter
    .split(/^(?=[\w-]+[ \t]*:\s)/m)
    .map((entry) => {
      const [, key, value] = /^([\w-]+)[ \t]*:\s([^]*)/.exec(entry) ?? [];
      if (key === undefined || value === undefined) return entry;
      if (!USED_KEYS.has(key.toLowerCase())) return entry.replace(/.+/g, '');
      const isPlain = !/^\s*["'[{|>]/.test(value);
      return isPlain ? `${key}: ${JSON.stringify(value.replace(/\n#.*/g, ''))}\n` : entry;
    })
    .join('');
}
