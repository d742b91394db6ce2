import { isRecord } from '../../platform/json.ts';
import type { Message } from './sdk-types.ts';

/** Tokenizers cut text at least this finely: at words, groups of digits and runs of punctuation. */
const PIECE = /[^\n\p{L}\p{M}\p{N}]?[\p{L}\p{M}]+|\p{N}{1,3}|[^\s\p{L}\p{M}\p{N}]+/gu;

/** Half of the smallest window that Ollama has had by default. A count below it is not a full window. */
const SMALLEST_WINDOW = 1000;

/** Room for a tokenizer that joins what the others cut. */
const MARGIN = 0.75;

/** About what the providers count for a screenshot. */
export const IMAGE_TOKENS = 1500;

/** Reasoning and tool descriptions are left out, since a chat template may drop or shorten them. */
function textsOf({ content }: Message): string[] {
  if (typeof content === 'string') return [content];
  return content.flatMap((part) => {
    if (part.type === 'text') return part.text;
    if (part.type === 'tool-result' && 'value' in part.output && typeof part.output.value === 'string') {
      return part.output.value;
    }
    return [];
  });
}

/** A rough count, for when the server gives none. */
export function estimateTokens(value: unknown): number {
  let images = 0;
  const text = JSON.stringify(value, (key, part: unknown) => {
    // Signatures are long, and are not read as text.
    if (key === 'providerOptions') return undefined;
    if (!isRecord(part) || !(part.data instanceof Uint8Array)) return part;
    images++;
    return undefined;
  });
  return Math.ceil(Buffer.byteLength(text) / 4) + images * IMAGE_TOKENS;
}

/** Whether a server that counted this many tokens cannot have read the whole prompt. */
export function wasTruncated(prompt: Message[], counted: number): boolean {
  if (counted < SMALLEST_WINDOW) return false;
  const fewest = prompt.flatMap(textsOf).reduce((sum, text) => sum + (text.match(PIECE)?.length ?? 0), 0);
  return counted < fewest * MARGIN;
}
