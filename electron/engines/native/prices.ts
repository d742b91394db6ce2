import type { ModelChoice } from '#shared/domain/models.ts';
import { apiAddress } from '../../settings/model-choice.ts';

interface CountedTokens {
  /** Those read from and written to the cache included. */
  input: number;
  output: number;
  cacheRead?: number;
  cacheWrite?: number;
}

export interface Listing {
  window?: number;
  /** In US dollars. */
  cost(tokens: CountedTokens): number | undefined;
}

const UNLISTED: Listing = { cost: () => undefined };

/** Every listed provider is a named host behind HTTPS, so the list, 18 MB in memory, stays unread for the others. */
function mayBeListed({ protocol, hostname }: URL): boolean {
  return protocol === 'https:' && /\.[a-z]+$/.test(hostname) && !/\.(local|localhost|lan|internal)$/.test(hostname);
}

/**
 * What the price list inside the package says of a model. It goes by the address, since a local server or a gateway
 * may serve anything under a hosted model's name.
 */
export async function findListing(choice: ModelChoice): Promise<Listing> {
  const providerApiUrl = apiAddress(choice);
  if (!mayBeListed(new URL(providerApiUrl))) return UNLISTED;
  const { calcPrice } = await import('@pydantic/genai-prices');
  const price = ({ input, output, cacheRead, cacheWrite }: CountedTokens): ReturnType<typeof calcPrice> => {
    const usage = {
      input_tokens: input,
      output_tokens: output,
      cache_read_tokens: cacheRead ?? 0,
      cache_write_tokens: cacheWrite ?? 0,
    };
    try {
      return calcPrice(usage, choice.name.replace(/^models\//, ''), { providerApiUrl });
    } catch {
      // Counts that do not add up, such as more cached tokens than there were, must not cost the reply.
      return null;
    }
  };
  return { window: price({ input: 0, output: 0 })?.model.context_window, cost: (tokens) => price(tokens)?.total_price };
}
