import { FailureError, messageOf, toFailure } from '#shared/domain/failure.ts';
import type { ModelChoice, ModelStatus } from '#shared/domain/models.ts';
import { Keychain } from '../platform/keychain.ts';
import type { Environment } from '../platform/paths.ts';
import { HOSTED_PROVIDERS } from './hosted-providers.ts';
import { apiAddress, parseModel, shownAddress } from './model-choice.ts';

export interface ResolvedModel {
  choice: ModelChoice;
  apiKey?: string;
}

interface Options {
  env: Environment;
  dataFolder: string;
  /** The value of `--model`. */
  flag?: string;
  stored: () => ModelChoice | null;
}

const MASKED_VARIABLES = [
  ...HOSTED_PROVIDERS.flatMap(({ variables }) => variables),
  'GREENLOOP_API_KEY',
  'ANTHROPIC_AUTH_TOKEN',
];

/** A shorter key is a stand-in for a local server, such as "ollama", and masking it would garble ordinary text. */
const SHORTEST_MASKED = 8;

/** A key belongs to a provider at an address, so that a change of address never sends it elsewhere. */
function keyName(choice: ModelChoice): string {
  return `${choice.provider} ${shownAddress(choice)}`;
}

/** None at any address but a hosted provider's own. */
function usualVariables(choice: ModelChoice): string[] {
  const isAt = (other: ModelChoice): boolean =>
    other.provider === choice.provider && apiAddress(other) === apiAddress(choice);
  return HOSTED_PROVIDERS.find(({ suggested }) => isAt(suggested))?.variables ?? [];
}

function checkKey(key: string): void {
  if (!/^[ -~]*$/.test(key)) throw new FailureError('modelKeyMalformed');
}

function unreadable(error: unknown): FailureError {
  return new FailureError('modelKeyUnreadable', { detail: messageOf(error) });
}

/** Which model is in force, and with which key. Nothing here touches the network. */
export class Models {
  readonly #options: Options;
  readonly #keychain: Keychain;
  readonly #seenKeys = new Set<string>();

  constructor(options: Options) {
    this.#options = options;
    this.#keychain = new Keychain(options.dataFolder);
  }

  /** Never rejects, and never opens the keychain. */
  status(): Promise<ModelStatus> {
    const status: ModelStatus = { choice: null, source: this.#isNamed() ? 'environment' : 'settings', key: 'none' };
    try {
      const choice = this.#choice();
      status.choice = choice;
      const named = this.#namedKey(choice);
      const place = named ? undefined : this.#placeOfKey(choice);
      const fromEnvironment = named ?? this.#usualKey(choice);
      status.key = place ?? (fromEnvironment ? 'environment' : 'none');
      if (!place) this.#withKey(choice, fromEnvironment);
    } catch (error) {
      status.failure = toFailure(error);
    }
    return Promise.resolve(status);
  }

  /** Throws if `--model` was given and names no model. */
  checkFlag(): void {
    if (this.#options.flag !== undefined) this.#choice();
  }

  async resolve(): Promise<ResolvedModel> {
    return this.resolveChoice(this.#choice());
  }

  /** With `key`, or else with the key in force for that choice. */
  async resolveChoice(given: ModelChoice, key?: string): Promise<ResolvedModel> {
    const choice = this.#withSavedWindow(given);
    const name = keyName(choice);
    const stored = (): Promise<string | undefined> =>
      this.#keychain.get(name).catch((error: unknown) => Promise.reject(unreadable(error)));
    return this.#withKey(choice, key?.trim() || this.#namedKey(choice) || (await stored()) || this.#usualKey(choice));
  }

  /** An empty key removes the stored one. */
  async setKey(choice: ModelChoice, key: string): Promise<void> {
    const name = keyName(choice);
    const trimmed = key.trim();
    checkKey(trimmed);
    this.#seenKeys.add(trimmed);
    try {
      await (trimmed ? this.#keychain.set(name, trimmed) : this.#keychain.remove(name));
    } catch (error) {
      throw new FailureError('modelKeyNotStored', { detail: messageOf(error) });
    }
  }

  /** Replaces every key that is known here, in use or not. */
  mask(text: string): string {
    const variables = MASKED_VARIABLES.flatMap((name) => this.#variable(name) ?? []);
    return [...this.#seenKeys, ...this.#keychain.secretsInFile(), ...variables]
      .filter((key) => key.length >= SHORTEST_MASKED)
      .sort((a, b) => b.length - a.length)
      .reduce((masked, key) => masked.replaceAll(key, '[API key]'), text);
  }

  /** The window in the settings holds for that model wherever it is named, also in a chat that chose it earlier. */
  #withSavedWindow(choice: ModelChoice): ModelChoice {
    const { provider, name, baseUrl, contextWindow } = this.#options.stored() ?? {};
    const isSame = provider === choice.provider && name === choice.name && baseUrl === choice.baseUrl;
    return isSame && contextWindow ? { ...choice, contextWindow } : choice;
  }

  #variable(name: string): string | undefined {
    return this.#options.env[name]?.trim() || undefined;
  }

  #isNamed(): boolean {
    return this.#options.flag !== undefined || this.#variable('GREENLOOP_MODEL') !== undefined;
  }

  #choice(): ModelChoice {
    const { flag, stored } = this.#options;
    const value = flag ?? this.#variable('GREENLOOP_MODEL');
    if (value === undefined) {
      const choice = stored();
      if (!choice) throw new FailureError('modelMissing');
      return choice;
    }
    const named = parseModel(value, flag === undefined ? 'GREENLOOP_MODEL' : '--model');
    const baseUrl = this.#variable('GREENLOOP_BASE_URL');
    const choice = baseUrl ? { ...named, baseUrl } : named;
    // Checked here, so that a URL with a password in it never reaches a front.
    if (baseUrl) apiAddress(choice);
    return choice;
  }

  /** `GREENLOOP_API_KEY` goes only where the named model is. */
  #namedKey(choice: ModelChoice): string | undefined {
    try {
      const applies = this.#isNamed() && keyName(this.#choice()) === keyName(choice);
      return applies ? this.#variable('GREENLOOP_API_KEY') : undefined;
    } catch {
      // A badly named model is nowhere, and must not keep another choice from being tried.
      return undefined;
    }
  }

  #placeOfKey(choice: ModelChoice): 'keychain' | 'file' | undefined {
    const name = keyName(choice);
    try {
      return this.#keychain.placeOf(name);
    } catch (error) {
      throw unreadable(error);
    }
  }

  #usualKey(choice: ModelChoice): string | undefined {
    return usualVariables(choice)
      .map((name) => this.#variable(name))
      .find(Boolean);
  }

  #withKey(choice: ModelChoice, apiKey: string | undefined): ResolvedModel {
    if (apiKey) {
      checkKey(apiKey);
      this.#seenKeys.add(apiKey);
      return { choice, apiKey };
    }
    if (choice.provider === 'openai-compatible') return { choice };
    const address = shownAddress(choice);
    const [usual] = usualVariables(choice);
    if (!usual) throw new FailureError('modelKeyNeeded', { address });
    const variables = [...(this.#isNamed() ? ['GREENLOOP_API_KEY'] : []), usual];
    throw new FailureError('modelKeyMissing', { address, variable: variables.join(' / ') });
  }
}
