import { FailureError } from '#shared/domain/failure.ts';
import { type ModelChoice, type ModelServer, PROVIDERS, type Provider } from '#shared/domain/models.ts';

const OFFICIAL_ADDRESSES: Partial<Record<Provider, string>> = {
  anthropic: 'https://api.anthropic.com/v1',
  openai: 'https://api.openai.com/v1',
  google: 'https://generativelanguage.googleapis.com/v1beta',
};

/** Reads `PROVIDER/NAME`. `origin` is the flag or variable that it came from. */
export function parseModel(value: string, origin: string): ModelChoice {
  const [first = '', ...rest] = value.split('/');
  const provider = PROVIDERS.find((known) => known === first.trim().toLowerCase());
  const name = rest.join('/').trim();
  if (!provider || !name) throw new FailureError('modelMisspelt', { value, origin, providers: PROVIDERS.join(', ') });
  return { provider, name };
}

/** The URL that a model's routes hang from, spelt the same way however the user wrote it. */
export function apiAddress({ provider, baseUrl }: ModelServer): string {
  const given = baseUrl ?? OFFICIAL_ADDRESSES[provider];
  if (!given) throw new FailureError('modelUrlMissing');
  const url = URL.parse(given);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw new FailureError('modelUrlInvalid', { value: given.replace(/^(\w+:\/\/)?.*@/, '$1…@').replace(/\?.*/, '') });
  }
  // People paste the whole route from a provider's examples.
  let path = url.pathname.replace(/\/+$/, '').replace(/\/(chat\/completions|messages|responses)$/, '');
  if (provider === 'anthropic' && !path.endsWith('/v1')) path += '/v1';
  if (provider === 'google' && !path) path = '/v1beta';
  return url.origin + path + url.search;
}

/** For messages: without the query, where some gateways take a secret. */
export function shownAddress(choice: ModelChoice): string {
  return apiAddress(choice).replace(/\?.*/, '');
}
