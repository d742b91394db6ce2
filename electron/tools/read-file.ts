import { readFile as readBytes } from 'node:fs/promises';
import { z } from 'zod';
import { imageTypeOf } from '#shared/domain/image-type.ts';
import { MAX_IMAGE_BYTES } from '#shared/domain/images.ts';
import type { JudgedPath } from '../permissions/action.ts';
import { loadText, locate, MAX_OUTPUT_LENGTH, missing, NOTHING_HASH, nameOf, statIfPresent } from './files.ts';
import { numberedLines, splitLines } from './numbered-lines.ts';
import { optional } from './parameters.ts';
import { type Tool, ToolError, type ToolResult } from './tool.ts';

const input = z.object({ path: z.string(), start_line: optional(z.number()), end_line: optional(z.number()) });

export const readFile: Tool<z.infer<typeof input>> = {
  name: 'read_file',
  description:
    'Read a text file or an image, or a range of its lines (from 1, inclusive). Each line comes as "NUMBER | text". Paths start at the project root.',
  input,
  action: async ({ path }, context) => ({ kind: 'read', path: await locate(path, context) }),

  async run({ path, start_line = 1, end_line = 0 }, context) {
    const file = await locate(path, context);
    const result = await readExcerpt(file, start_line, end_line);
    if (result) return result;
    if ((context.seenHash(file.absolute) ?? NOTHING_HASH) === NOTHING_HASH) throw missing(file);
    // Now that the model knows, it may create the file anew.
    return { output: `${nameOf(file)} no longer exists.`, failed: true, seen: { [file.absolute]: NOTHING_HASH } };
  },
};

/** Undefined when the file is not there. An `endLine` of 0 is the last. */
export async function readExcerpt(
  file: JudgedPath,
  startLine: number,
  endLine: number,
): Promise<ToolResult | undefined> {
  const image = await loadImage(file);
  if (image) return { output: `${nameOf(file)} is an image.`, images: [image] };
  const content = await loadText(file);
  if (!content) return undefined;
  const seen = { [file.absolute]: content.hash };
  const lines = splitLines(content.text);
  if (lines.length === 0) return { output: `${nameOf(file)} is empty.`, seen };

  const first = Math.max(1, Math.floor(startLine));
  const last = endLine < 1 ? lines.length : Math.min(lines.length, Math.floor(endLine));
  if (first > lines.length) throw new ToolError(`start_line is past the end: the last line is ${lines.length}.`);
  if (first > last) throw new ToolError('end_line is before start_line.');
  return { output: excerpt(lines, first, last), seen };
}

async function loadImage(file: JudgedPath): Promise<Uint8Array | undefined> {
  const stats = /\.(png|jpe?g|gif|webp)$/i.test(file.absolute) ? await statIfPresent(file) : undefined;
  if (!stats?.isFile()) return undefined;
  if (stats.size > MAX_IMAGE_BYTES) {
    throw new ToolError(`${nameOf(file)} has ${stats.size} bytes, and an image can have at most ${MAX_IMAGE_BYTES}.`);
  }
  const bytes = await readBytes(file.absolute);
  return imageTypeOf(bytes) && bytes;
}

function excerpt(lines: string[], first: number, last: number): string {
  const shown: string[] = [];
  let length = 0;
  for (let number = first; number <= last; number++) {
    const line = numberedLines(lines.slice(number - 1, number), number);
    length += line.length + 1;
    if (length > MAX_OUTPUT_LENGTH) {
      return `${shown.join('\n')}\n[Cut: lines ${first}-${number - 1} of ${lines.length}. Go on with start_line ${number}.]`;
    }
    shown.push(line);
  }
  if (shown.length < lines.length) shown.push(`[Lines ${first}-${last} of ${lines.length}.]`);
  return shown.join('\n');
}
