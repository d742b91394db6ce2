import type { Provider } from '#shared/domain/models.ts';
import { apiAddress } from '../../settings/model-choice.ts';
import type { ResolvedModel } from '../../settings/models.ts';
import type { CallOptions, LanguageModel, Message } from './sdk-types.ts';

interface Connection {
  baseURL: string;
  apiKey: string;
  fetch: typeof fetch;
}

interface Adapter {
  load(connection: Connection, name: string): Promise<LanguageModel>;
  /** Tokens in one reply, its reasoning included. */
  outputCap: number;
  /** Whether every model of the provider takes images inside a tool's result. If not, they follow it as the user's. */
  imagesInResults: boolean;
  prepare(prompt: Message[]): Pick<CallOptions, 'prompt' | 'providerOptions'>;
}

/** One mark keeps the tools and instructions for other chats too, and one keeps this chat for its next request. */
function markForCache(prompt: Message[]): Message[] {
  const providerOptions = { anthropic: { cacheControl: { type: 'ephemeral' } } };
  return prompt.map((message, index) =>
    message.role === 'system' || index === prompt.length - 1 ? { ...message, providerOptions } : message,
  );
}

export const ADAPTERS: Record<Provider, Adapter> = {
  anthropic: {
    load: async (connection, name) => (await import('@ai-sdk/anthropic')).createAnthropic(connection)(name),
    outputCap: 32_000,
    imagesInResults: true,
    prepare: (prompt) => ({ prompt: markForCache(prompt) }),
  },
  openai: {
    load: async (connection, name) => (await import('@ai-sdk/openai')).createOpenAI(connection).responses(name),
    outputCap: 32_000,
    imagesInResults: true,
    // The log is the only state: no request may lean on a copy that OpenAI keeps.
    prepare: (prompt) => ({ prompt, providerOptions: { openai: { store: false } } }),
  },
  google: {
    load: async (connection, name) => (await import('@ai-sdk/google')).createGoogle(connection)(name),
    outputCap: 32_000,
    imagesInResults: false,
    prepare: (prompt) => ({ prompt }),
  },
  'openai-compatible': {
    async load(connection, name) {
      const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible');
      return createOpenAICompatible({ ...connection, name: 'compatible', includeUsage: true }).chatModel(name);
    },
    outputCap: 16_000,
    imagesInResults: false,
    prepare: (prompt) => ({ prompt }),
  },
};

/** The address and the key are always given, or the SDK would take them from this process's environment. */
export function loadModel({ choice, apiKey = '' }: ResolvedModel, send: typeof fetch): Promise<LanguageModel> {
  const address = new URL(apiAddress(choice));
  // The SDK appends its routes as text, so a query in the base URL has to be put back after them.
  const withQuery: typeof fetch = (input, init) => {
    const url = new URL(input instanceof Request ? input.url : input);
    for (const [name, value] of address.searchParams) url.searchParams.set(name, value);
    return send(url.href, init);
  };
  const baseURL = address.origin + address.pathname;
  return ADAPTERS[choice.provider].load({ baseURL, apiKey, fetch: withQuery }, choice.name);
}
