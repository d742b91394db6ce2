import { expect, test, vi } from 'vitest';
import { temporaryProject } from '#e2e/support/project.ts';
import { describeFailure } from '#shared/domain/failure.ts';
import type { ModelChoice } from '#shared/domain/models.ts';
import type { Environment } from '../platform/paths.ts';
import { Models } from './models.ts';

// The real keychain belongs to whoever runs the tests.
vi.mock('@napi-rs/keyring', () => ({
  AsyncEntry: function open() {
    throw new Error('No keychain.');
  },
}));

const ANTHROPIC: ModelChoice = { provider: 'anthropic', name: 'stored' };
const GATEWAY: ModelChoice = { ...ANTHROPIC, baseUrl: 'https://gateway.invalid' };
const LOCAL = 'http://localhost:11434/v1';

interface Setup {
  env?: Environment;
  flag?: string;
  stored?: ModelChoice;
  dataFolder?: string;
}

function models({ env = {}, flag, stored, dataFolder = temporaryProject() }: Setup): Models {
  return new Models({ env, flag, dataFolder, stored: () => stored ?? null });
}

test('the flag outranks the variable, which outranks the settings', async () => {
  const env = { GREENLOOP_MODEL: 'openai-compatible/org/name:7b', GREENLOOP_BASE_URL: LOCAL };
  expect(await models({ env, stored: ANTHROPIC, flag: 'openai-compatible/flagged' }).resolve()).toEqual({
    choice: { provider: 'openai-compatible', name: 'flagged', baseUrl: LOCAL },
  });
  expect(await models({ env, stored: ANTHROPIC }).status()).toEqual({
    choice: { provider: 'openai-compatible', name: 'org/name:7b', baseUrl: LOCAL },
    source: 'environment',
    key: 'none',
  });
});

test("Greenloop's address and key variables do not apply to the model from the settings", async () => {
  const env = {
    GREENLOOP_MODEL: ' ',
    GREENLOOP_BASE_URL: LOCAL,
    GREENLOOP_API_KEY: 'named',
    ANTHROPIC_API_KEY: 'usual\r\n',
  };
  const inForce = models({ env, stored: ANTHROPIC });
  expect(await inForce.resolve()).toEqual({ choice: ANTHROPIC, apiKey: 'usual' });
  expect(await inForce.status()).toEqual({ choice: ANTHROPIC, source: 'settings', key: 'environment' });
});

test('a given key outranks the named one, then the stored one, then the usual variable', async () => {
  const env: Environment = { GREENLOOP_API_KEY: 'named', ANTHROPIC_API_KEY: 'usual' };
  const inForce = models({ env, flag: 'anthropic/any' });
  const key = async () => [(await inForce.resolve()).apiKey, (await inForce.status()).key];
  await inForce.setKey(ANTHROPIC, ' stored\n');

  expect((await inForce.resolveChoice(ANTHROPIC, 'given')).apiKey).toBe('given');
  expect(await key()).toEqual(['named', 'environment']);
  delete env.GREENLOOP_API_KEY;
  expect(await key()).toEqual(['stored', 'file']);
  await inForce.setKey(ANTHROPIC, '');
  expect(await key()).toEqual(['usual', 'environment']);
});

test('no key follows a change of address or provider', async () => {
  const inForce = models({ env: { GREENLOOP_API_KEY: 'named', ANTHROPIC_API_KEY: 'usual' }, flag: 'anthropic/any' });
  await inForce.setKey(ANTHROPIC, 'stored');
  const missing = { failure: { code: expect.stringMatching(/^modelKey(Missing|Needed)$/) } };
  await expect(inForce.resolveChoice(GATEWAY)).rejects.toMatchObject(missing);
  await expect(inForce.resolveChoice({ provider: 'openai', name: 'any' })).rejects.toMatchObject(missing);

  await inForce.setKey(GATEWAY, 'gateway');
  const respelt = { ...GATEWAY, name: 'another', baseUrl: 'https://GATEWAY.invalid:443/v1/' };
  expect((await inForce.resolveChoice(respelt)).apiKey).toBe('gateway');
  await expect(inForce.resolveChoice({ ...GATEWAY, baseUrl: 'http://gateway.invalid' })).rejects.toMatchObject(missing);
});

test("the provider's own address, written out, is not a custom one", async () => {
  const stored = { ...ANTHROPIC, baseUrl: 'https://api.anthropic.com' };
  expect((await models({ env: { ANTHROPIC_API_KEY: 'usual' }, stored }).resolve()).apiKey).toBe('usual');
});

const at = (url: string): Setup => ({ flag: 'openai-compatible/any', env: { GREENLOOP_BASE_URL: url } });

test.each<[string, Setup, string]>([
  ['modelMissing', {}, '--model'],
  ['modelMisspelt', { flag: 'gpt' }, '“gpt” in --model'],
  ['modelMisspelt', { flag: '', stored: ANTHROPIC }, 'PROVIDER/NAME'],
  ['modelMisspelt', { flag: 'anthropic/' }, 'PROVIDER/NAME'],
  ['modelMisspelt', { env: { GREENLOOP_MODEL: 'antropic/any' } }, 'in GREENLOOP_MODEL'],
  ['modelUrlMissing', { flag: 'openai-compatible/any' }, 'GREENLOOP_BASE_URL'],
  ['modelUrlInvalid', at('localhost:11434'), '“localhost:11434”'],
  ['modelUrlInvalid', at('https://me:hidden@gateway.invalid'), '“https://…@gateway.invalid”'],
  ['modelKeyMissing', { stored: ANTHROPIC }, 'set ANTHROPIC_API_KEY.'],
  ['modelKeyMissing', { flag: 'google/any' }, 'GREENLOOP_API_KEY / GEMINI_API_KEY'],
  ['modelKeyNeeded', { stored: GATEWAY, env: { ANTHROPIC_API_KEY: 'hidden' } }, 'https://gateway.invalid/v1'],
  ['modelKeyMalformed', { stored: ANTHROPIC, env: { ANTHROPIC_API_KEY: 'hidden\nключ' } }, 'Copy it again'],
])('%s comes from %j', async (code, setup, words) => {
  const status = await models(setup).status();
  expect(status.failure?.code).toBe(code);
  expect(describeFailure(status.failure!)).toContain(words);
  expect(JSON.stringify(status)).not.toContain('hidden');
  await expect(models(setup).resolve()).rejects.toMatchObject({ failure: status.failure });
});

test('a damaged key file is reported until a key is entered, and does not stop a named key', async () => {
  const dataFolder = temporaryProject({ 'keys.json': '{' });
  const named = models({ dataFolder, flag: 'anthropic/any', env: { GREENLOOP_API_KEY: 'named' } });
  expect((await named.resolve()).apiKey).toBe('named');

  const inForce = models({ dataFolder, stored: ANTHROPIC });
  expect((await inForce.status()).failure?.code).toBe('modelKeyUnreadable');
  await expect(inForce.resolve()).rejects.toMatchObject({ failure: { code: 'modelKeyUnreadable' } });
  await inForce.setKey(ANTHROPIC, 'stored');
  expect((await inForce.resolve()).apiKey).toBe('stored');
});

test('every known key is masked, but no short stand-in', async () => {
  const dataFolder = temporaryProject();
  await models({ dataFolder }).setKey(GATEWAY, 'stored-earlier');
  const env = { OPENAI_API_KEY: 'unused-key', GEMINI_API_KEY: 'unused-key-longer', GREENLOOP_API_KEY: 'ollama' };
  const inForce = models({ dataFolder, env });
  await inForce.resolveChoice(ANTHROPIC, 'given.$&.key');
  expect(inForce.mask('stored-earlier unused-key unused-key-longer given.$&.key unused-key ollama')).toBe(
    '[API key] [API key] [API key] [API key] [API key] ollama',
  );
});

test('the saved context window holds for that model alone, wherever it is named', async () => {
  const choice = { provider: 'openai-compatible', name: 'small', baseUrl: 'http://local.test/v1' } as const;
  const stored = () => ({ ...choice, contextWindow: 9000 });
  const models = new Models({ env: {}, dataFolder: temporaryProject({}), stored });
  expect((await models.resolveChoice({ ...choice, contextWindow: 4000 })).choice.contextWindow).toBe(9000);
  expect((await models.resolveChoice({ ...choice, name: 'large' })).choice.contextWindow).toBeUndefined();
});
