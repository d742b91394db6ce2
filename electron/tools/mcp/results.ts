import type { CallToolResult, ReadResourceResult } from '@modelcontextprotocol/client';
import { imageTypeOf } from '#shared/domain/image-type.ts';
import { MAX_IMAGE_BYTES, MAX_IMAGES } from '#shared/domain/images.ts';
import type { ToolResult } from '../tool.ts';

/** What a model can take of a server's answer. Whatever is left out is named. */
export function resultOf({ content, structuredContent, isError }: CallToolResult): ToolResult {
  const images: Uint8Array[] = [];

  function binary(base64: string, label: string): string {
    const bytes = Buffer.from(base64, 'base64');
    if (!imageTypeOf(bytes)) return `[${label}, ${bytes.length} bytes: this kind of data cannot be shown]`;
    if (bytes.length > MAX_IMAGE_BYTES) return `[${label}, ${bytes.length} bytes: too large to show]`;
    if (images.length === MAX_IMAGES) return `[${label}: left out, since a result shows ${MAX_IMAGES} images at most]`;
    images.push(bytes);
    return `[${label}: attached]`;
  }

  function resource(part: ReadResourceResult['contents'][number]): string {
    return 'text' in part ? `Resource ${part.uri}:\n${part.text}` : binary(part.blob, `Resource ${part.uri}`);
  }

  const parts = content.map((block) => {
    if (block.type === 'text') return block.text;
    if (block.type === 'resource') return resource(block.resource);
    if (block.type !== 'resource_link') return binary(block.data, block.mimeType);
    return `Resource ${block.uri} (${[block.name, block.description].filter(Boolean).join(': ')})`;
  });
  // A server that gives both is meant to say the same in each.
  if (structuredContent !== undefined && !content.some(({ type }) => type === 'text')) {
    parts.push(JSON.stringify(structuredContent));
  }
  const output = parts.join('\n\n') || (isError ? 'The tool failed, and gave no reason.' : 'Done, with no output.');
  return { output, ...(isError && { failed: true }), ...(images.length > 0 && { images }) };
}
