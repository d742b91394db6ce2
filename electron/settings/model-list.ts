import { z } from 'zod';
import { FailureError, messageOf } from '#shared/domain/failure.ts';
import { type ListedModel, modelChoiceSchema, type Provider } from '#shared/domain/models.ts';
import { errorCode } from '../platform/paths.ts';
import { apiAddress, shownAddress } from './model-choice.ts';
import type { ResolvedModel } from './models.ts';

interface ModelList {
  models: ListedModel[];
  /** Whom the server names as its models' owner, which tells the local servers apart. */
  owner?: string;
}

const LONGEST_LIST_BYTES = 8_000_000;
const NOT_FOR_CHAT = /embed|rerank|whisper|\btts\b|dall-e|moderation|transcribe|realtime|gpt-image|^sora/i;

const text = z.string().trim().min(1).max(300).optional().catch(undefined);
const size = modelChoiceSchema.shape.contextWindow.catch(undefined);
const entrySchema = z.object({
  id: text,
  name: text,
  owned_by: text,
  // As OpenRouter, vLLM, Anthropic and Google name the window.
  context_length: size,
  max_model_len: size,
  max_input_tokens: size,
  inputTokenLimit: size,
  supportedGenerationMethods: z.array(z.string()).optional().catch(undefined),
});
const entries = z.array(entrySchema.catch({}));
// Ollama answers with null while it has no model.
const listSchema = z.union([z.object({ data: entries.nullable() }), z.object({ models: entries })]);

const ROUTES: Record<Provider, (key: string) => { headers: Record<string, string>; query?: [string, string] }> = {
  anthropic: (key) => ({ headers: { 'x-api-key': key, 'anthropic-version': '2023-06-01' }, query: ['limit', '1000'] }),
  google: (key) => ({ headers: { 'x-goog-api-key': key }, query: ['pageSize', '1000'] }),
  openai: (key) => ({ headers: { authorization: `Bearer ${key}` } }),
  'openai-compatible': (key) => ({ headers: { ...(key && { authorization: `Bearer ${key}` }) } }),
};

async function readList(response: Response): Promise<z.infer<typeof entries>> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of response.body ?? []) {
    bytes += (chunk as Uint8Array).length;
    if (bytes > LONGEST_LIST_BYTES) break;
    chunks.push(chunk as Uint8Array);
  }
  try {
    const list = listSchema.parse(JSON.parse(Buffer.concat(chunks).toString()));
    return 'data' in list ? (list.data ?? []) : list.models;
  } catch {
    // Nothing of the body is quoted, since it may echo the key.
    throw new Error(`HTTP ${response.status}`);
  }
}

/** The chat models that a server offers. Throws a `FailureError`. The name in the choice does not matter. */
export async function listModels(
  { choice, apiKey = '' }: ResolvedModel,
  { fetch: send = fetch, timeoutMs = 10_000 }: { fetch?: typeof fetch; timeoutMs?: number },
): Promise<ModelList> {
  const { headers, query } = ROUTES[choice.provider](apiKey);
  const url = new URL(apiAddress(choice));
  url.pathname = `${url.pathname.replace(/\/$/, '')}/models`;
  if (query) url.searchParams.set(...query);
  // A followed redirect would carry the key to another host.
  const found = await send(url.href, { headers, redirect: 'manual', signal: AbortSignal.timeout(timeoutMs) })
    .then(readList)
    .catch((error: unknown) => {
      const cause = error instanceof Error && error.cause ? error.cause : error;
      const detail = cause instanceof DOMException ? 'ETIMEDOUT' : (errorCode(cause) ?? messageOf(cause));
      throw new FailureError('modelListFailed', { address: shownAddress(choice), detail });
    });

  const models = found.flatMap((entry): ListedModel[] => {
    const name = entry.id ?? entry.name?.replace(/^models\//, '');
    const chats = entry.supportedGenerationMethods?.includes('generateContent') ?? true;
    if (!name || !chats || NOT_FOR_CHAT.test(name)) return [];
    const contextWindow =
      entry.context_length ?? entry.max_model_len ?? entry.max_input_tokens ?? entry.inputTokenLimit;
    return [{ name, ...(contextWindow && { contextWindow }) }];
  });
  return { models: [...new Map(models.map((model) => [model.name, model])).values()], owner: found[0]?.owned_by };
}
