import { expect, onTestFinished, test } from 'vitest';
import { type ServerOptions, startScriptedModel } from '#e2e/model/scripted-model.ts';
import { temporaryProject } from '#e2e/support/project.ts';
import { toFailure } from '#shared/domain/failure.ts';
import { PROVIDERS } from '#shared/domain/models.ts';
import type { Environment } from '../platform/paths.ts';
import { discoverModels, localServers } from './discovery.ts';
import { listModels } from './model-list.ts';
import { Models } from './models.ts';

async function serve(options: ServerOptions) {
  const server = await startScriptedModel([], options);
  onTestFinished(() => server.close());
  return server;
}

const modelsIn = (env: Environment, flag?: string): Models =>
  new Models({ env, flag, dataFolder: temporaryProject({}), stored: () => null });

/** Records where the product would go, and goes nowhere. */
function spy(answer: () => Response) {
  const asked: { url: unknown; headers: unknown }[] = [];
  const send: typeof fetch = (url, init) => {
    asked.push({ url, headers: init?.headers });
    return Promise.resolve(answer());
  };
  return { asked, fetch: send };
}

test('tests probe nothing, and the variable says what else does', () => {
  expect(localServers(process.env)).toEqual([]);
  expect(localServers({ GREENLOOP_LOCAL_SERVERS: 'None' })).toEqual([]);
  expect(localServers({}).map((address) => new URL(address).hostname)).toEqual(Array(3).fill('127.0.0.1'));
  const GREENLOOP_LOCAL_SERVERS = ' http://a.test:1/, http://a.test:1/v1\r\nhttps://b.test/api/v1/ ';
  expect(localServers({ GREENLOOP_LOCAL_SERVERS })).toEqual(['http://a.test:1/v1', 'https://b.test/api/v1']);
  expect(() => localServers({ GREENLOOP_LOCAL_SERVERS: 'a.test:1' })).toThrow(/“a.test:1” in GREENLOOP_LOCAL_SERVERS/);
});

test('a server is found with its chat models, and one that is locked or gone is passed over', async () => {
  const models = [{ id: 'qwen3:8b', owned_by: 'library' }, { id: 'nomic-embed-text' }, { id: 7 }, null];
  const servers = await Promise.all([{ keyless: true, models }, {}, { keyless: true }].map(serve));
  await servers[2]!.close();
  const env = { GREENLOOP_LOCAL_SERVERS: servers.map(({ baseUrl }) => baseUrl).join(',') };
  expect(await discoverModels({ env, models: modelsIn(env) })).toEqual([
    { title: 'Ollama', provider: 'openai-compatible', baseUrl: servers[0]!.baseUrl, models: [{ name: 'qwen3:8b' }] },
  ]);
});

test('keys are found without a request, are sent to no probed server, and fit what is offered', async () => {
  const keys = { OPENAI_API_KEY: ' ', GOOGLE_API_KEY: 'google-secret', OPENROUTER_API_KEY: 'router-secret' };
  const env = { ...keys, GREENLOOP_LOCAL_SERVERS: 'http://local.test' };
  const { asked, fetch } = spy(() => new Response('<html>A dev server</html>'));
  const models = modelsIn(env);
  const found = await discoverModels({ env, models, fetch });
  expect(found.map(({ variable }) => variable)).toEqual(['GOOGLE_API_KEY', 'OPENROUTER_API_KEY']);
  expect(JSON.stringify(found)).not.toContain('secret');
  expect(asked).toEqual([{ url: 'http://local.test/v1/models', headers: {} }]);

  const keyFor = async (choice: object) =>
    (await models.resolveChoice({ provider: 'openai-compatible', name: 'any', ...choice })).apiKey;
  expect(await Promise.all([...found, { baseUrl: 'http://local.test/v1' }].map(keyFor))).toEqual([
    'google-secret',
    'router-secret',
    undefined,
  ]);
});

test.each([
  [{ GREENLOOP_MODEL: 'openai/any' }, undefined],
  [{}, 'misspelt'],
])('nothing is probed when a model is named: %j, %s', async (named, flag) => {
  const env = { ...named, ANTHROPIC_API_KEY: 'a-secret', GREENLOOP_LOCAL_SERVERS: 'http://local.test' };
  const { asked, fetch } = spy(() => Response.json({ data: [] }));
  expect(await discoverModels({ env, models: modelsIn(env, flag), fetch })).toEqual([]);
  expect(asked).toEqual([]);
});

test.each(PROVIDERS)('%s is asked for its models with its own kind of key', async (provider) => {
  const { baseUrl, apiKey } = await serve({});
  const choice = { provider, name: '', baseUrl };
  expect((await listModels({ choice, apiKey }, {})).models).toEqual([{ name: 'scripted' }]);
  expect(await listModels({ choice, apiKey: 'wrong' }, {}).catch(toFailure)).toEqual({
    code: 'modelListFailed',
    params: { address: baseUrl, detail: expect.stringMatching(/^HTTP 40[01]$/) },
  });
});

const gemini = (name: string, method: string) => ({
  name,
  inputTokenLimit: 32_768,
  supportedGenerationMethods: [method],
});

test.each([
  [{ object: 'list', data: null }, []],
  [
    {
      data: [
        { id: 'a/b', name: 'A: B', context_length: 8192 },
        { id: 'c', context_length: 0 },
      ],
    },
    [{ name: 'a/b', contextWindow: 8192 }, { name: 'c' }],
  ],
  [
    { models: [gemini('models/g', 'generateContent'), gemini('models/v', 'predict')] },
    [{ name: 'g', contextWindow: 32_768 }],
  ],
])('the list %j is read', async (body, models) => {
  const choice = { provider: 'openai-compatible', name: '', baseUrl: 'http://local.test/v1' } as const;
  expect(
    (
      await listModels(
        { choice },
        spy(() => Response.json(body)),
      )
    ).models,
  ).toEqual(models);
});

test('an answer that never ends is given up', async () => {
  const choice = { provider: 'openai-compatible', name: '', baseUrl: 'http://local.test/v1' } as const;
  const endless = spy(
    () => new Response(new ReadableStream({ pull: (stream) => stream.enqueue(new Uint8Array(1e6)) })),
  );
  await expect(listModels({ choice }, endless)).rejects.toMatchObject({ failure: { code: 'modelListFailed' } });
});
