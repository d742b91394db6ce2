import type { Usage } from '#shared/domain/chat.ts';
import type { ModelRequest } from './model-client.ts';
import type { Listing } from './prices.ts';
import { estimateTokens } from './prompt-size.ts';
import type { StreamedReply } from './streamed-reply.ts';

/** Estimated where the server counted nothing, or the budgets would never be reached. An estimate has no price. */
export function usageOf({ prompt, tools }: ModelRequest, reply: StreamedReply, listing: Listing): Usage {
  const { total: input = 0, cacheRead, cacheWrite } = reply.finish?.usage.inputTokens ?? {};
  const output = reply.finish?.usage.outputTokens.total ?? 0;
  if (input + output === 0) {
    return { inputTokens: estimateTokens([prompt, tools]), outputTokens: Math.ceil(reply.characters / 4), requests: 1 };
  }
  const cost = listing.cost({ input, output, cacheRead, cacheWrite });
  return {
    inputTokens: input,
    outputTokens: output,
    requests: 1,
    ...(cacheRead ? { cachedTokens: cacheRead } : {}),
    ...(cost !== undefined && { cost }),
  };
}
