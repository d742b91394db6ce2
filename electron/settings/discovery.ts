import { FailureError } from '#shared/domain/failure.ts';
import type { ModelSource } from '#shared/domain/models.ts';
import type { Environment } from '../platform/paths.ts';
import { HOSTED_PROVIDERS } from './hosted-providers.ts';
import { apiAddress } from './model-choice.ts';
import { listModels } from './model-list.ts';
import type { Models } from './models.ts';

/** Where Ollama, LM Studio and llama.cpp listen unless told otherwise. */
const USUAL_SERVERS = ['http://127.0.0.1:11434/v1', 'http://127.0.0.1:1234/v1', 'http://127.0.0.1:8080/v1'];
const TITLES = new Map([
  ['library', 'Ollama'],
  ['organization_owner', 'LM Studio'],
  ['llamacpp', 'llama.cpp'],
  ['vllm', 'vLLM'],
]);
const PROBE_MS = 2000;

function serverAddress(given: string): string {
  try {
    const address = apiAddress({ provider: 'openai-compatible', baseUrl: given });
    return address === new URL(address).origin ? `${address}/v1` : address;
  } catch (error) {
    if (!(error instanceof FailureError)) throw error;
    throw new FailureError('modelServersInvalid', error.failure.params);
  }
}

/** The base URLs to probe. */
export function localServers(env: Environment): string[] {
  const named = env.GREENLOOP_LOCAL_SERVERS;
  if (named === undefined) return USUAL_SERVERS;
  // Not every shell can set a variable to nothing.
  const given = named.split(/[\s,]+/).filter((word) => word && word.toLowerCase() !== 'none');
  return [...new Set(given.map(serverAddress))];
}

function keysIn(env: Environment): ModelSource[] {
  return HOSTED_PROVIDERS.flatMap(({ title, variables, suggested: { name, ...server } }) => {
    const variable = variables.find((candidate) => env[candidate]?.trim());
    return variable ? [{ ...server, title, variable, models: [{ name }] }] : [];
  });
}

/** With no key, since nobody has said whose server this is. */
async function probe(baseUrl: string, send: typeof fetch | undefined): Promise<ModelSource[]> {
  const server = { provider: 'openai-compatible', baseUrl } as const;
  const list = await listModels({ choice: { ...server, name: '' } }, { fetch: send, timeoutMs: PROBE_MS }).catch(
    () => undefined,
  );
  return list ? [{ ...server, title: TITLES.get(list.owner ?? '') ?? new URL(baseUrl).host, models: list.models }] : [];
}

/** The models that could be used with nothing to type. A hosted provider is not contacted. */
export async function discoverModels(options: {
  env: Environment;
  models: Models;
  fetch?: typeof fetch;
}): Promise<ModelSource[]> {
  const { env, models } = options;
  if ((await models.status()).source === 'environment') return [];
  const servers = await Promise.all(localServers(env).map((address) => probe(address, options.fetch)));
  return [...keysIn(env), ...servers.flat()];
}
