import { z } from 'zod';
import { editTool } from './edit-tool.ts';
import { toLf, usualLineEnd, withFinalNewlineOf, withLineEndsOf } from './line-ends.ts';
import type { Tool } from './tool.ts';

const input = z.object({ path: z.string(), content: z.string() });
type Input = z.infer<typeof input>;

export const writeToFile: Tool<Input> = editTool<Input>({
  name: 'write_to_file',
  description:
    'Create a file, with its folders, or replace all of one. Give the complete content. To change part of a file, use apply_diff.',
  input,
  proposal: ({ content }) => ({ before: '', after: content }),

  rewrite({ content }, text) {
    if (text === undefined) return content;
    const next = content.replace(/^\uFEFF/, '');
    return withFinalNewlineOf(text, text.includes('\n') ? withLineEndsOf(text, toLf(next), usualLineEnd(text)) : next);
  },
});
