import { unescape } from 'node:querystring';
import { z } from 'zod';

const MOST_BYTES = 4 * 1024 * 1024;
const PAGE = 30;

const setting = z.looseObject({
  type: z.string().optional(),
  name: z.string().optional(),
  valueHint: z.string().optional(),
  value: z.string().optional(),
  default: z.string().optional(),
  isRequired: z.boolean().optional(),
});
export type ServerSetting = z.infer<typeof setting>;
const settings = z.array(setting).nullish();

/** What we use of a registry's `server.json`. The rest is kept, so that it is scanned too. */
export const serverSchema = z.looseObject({
  name: z.string().min(1).max(200),
  description: z.string().optional(),
  remotes: z.array(z.looseObject({ type: z.string(), url: z.string(), headers: settings })).nullish(),
  packages: z
    .array(
      z.looseObject({
        registryType: z.string(),
        registryBaseUrl: z.string().optional(),
        identifier: z.string(),
        version: z.string().optional(),
        transport: z.looseObject({ type: z.string() }).optional(),
        packageArguments: settings,
        environmentVariables: settings,
      }),
    )
    .nullish(),
});
export type Server = z.infer<typeof serverSchema>;

const listing = z.object({
  server: serverSchema,
  _meta: z
    .object({ 'io.modelcontextprotocol.registry/official': z.object({ status: z.string().optional() }).optional() })
    .optional(),
});

export interface Registry {
  location: string;
  fetch: typeof fetch;
  signal: AbortSignal;
}

/** Only the address that the user has trusted is asked, so a redirect is an error. */
async function ask(registry: Registry, route: string, query: Record<string, string> = {}): Promise<unknown> {
  const url = new URL(registry.location);
  url.pathname = `${url.pathname.replace(/(\/v0(\.1)?(\/servers)?)?\/*$/, '')}/v0.1/servers${route}`;
  for (const [name, value] of Object.entries(query)) url.searchParams.set(name, value);
  // `fetch` refuses an address with a password in it.
  const login = Buffer.from(`${unescape(url.username)}:${unescape(url.password)}`).toString('base64');
  const headers = {
    accept: 'application/json',
    ...((url.username || url.password) && { authorization: `Basic ${login}` }),
  };
  Object.assign(url, { username: '', password: '' });
  const { fetch: send, signal } = registry;
  const response = await send(url.href, { signal, redirect: 'error', headers });
  if (!response.ok) {
    await response.body?.cancel();
    throw new Error(`HTTP ${response.status}`);
  }
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of response.body ?? []) {
    bytes += (chunk as Uint8Array).byteLength;
    if (bytes > MOST_BYTES) throw new Error('the answer is too large');
    chunks.push(chunk as Uint8Array);
  }
  return JSON.parse(Buffer.concat(chunks).toString());
}

function serverOf(listed: unknown): Server | undefined {
  const { data } = listing.safeParse(listed);
  return data?._meta?.['io.modelcontextprotocol.registry/official']?.status === 'deleted' ? undefined : data?.server;
}

/** A registry matches `search` as a part of a server's name, so each keyword is asked for by itself. */
export async function searchRegistry(registry: Registry, keywords: readonly string[]): Promise<Server[]> {
  const pages = await Promise.all(
    keywords.map(async (search) => {
      const answer = await ask(registry, '', { search, version: 'latest', limit: String(PAGE) });
      const page = z.object({ servers: z.array(z.unknown()).nullable() }).safeParse(answer);
      if (!page.success) throw new Error('the answer is not a list of MCP servers');
      return (page.data.servers ?? []).flatMap((listed) => serverOf(listed) ?? []);
    }),
  );
  return [...new Map(pages.flat().map((server) => [server.name, server])).values()];
}

export async function latestServer(registry: Registry, name: string): Promise<Server> {
  const server = serverOf(await ask(registry, `/${encodeURIComponent(name)}/versions/latest`));
  if (server?.name !== name) throw new Error(`the registry does not offer ${name}`);
  return server;
}
