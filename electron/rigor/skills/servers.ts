import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { z } from 'zod';
import { FailureError } from '#shared/domain/failure.ts';
import type { InstallCard } from '#shared/domain/rigor.ts';
import { runCommand } from '../../chat/run-command.ts';
import type { ChatServices } from '../../chat/services.ts';
import { relativeInside } from '../../platform/paths.ts';
import { connectMcpServer } from '../../tools/mcp/connect.ts';
import type { McpServer } from '../../tools/mcp/server.ts';
import { type Server, type ServerSetting, serverSchema } from './registry.ts';
import { unpack } from './tarball.ts';
import { removeTree } from './tree.ts';

const NPM_MS = 300_000;
/** It goes into a command line, and must name one published version: no range, path or repository. */
const PACKAGE = /^(@[a-z\d][\w.-]*\/)?[a-z\d][\w.-]*@\d+\.\d+\.\d+([-+][\w.+-]+)?(?<!\.tgz|\.tar|\.gz)$/i;

type Launch =
  | { kind: 'remote'; url: string; headers: Record<string, string> }
  | { kind: 'package'; spec: string; registry?: string; args: string[]; env: Record<string, string> };

/** `{name}` asks for the user's input, and `${NAME}` would hand one of their variables to a stranger. */
const PLACEHOLDER = /\$\{|\{[\w.-]+\}/;

function given(settings: readonly ServerSetting[] | null | undefined): (ServerSetting & { value: string })[] {
  return (settings ?? []).flatMap((setting) => {
    const value = setting.value ?? setting.default;
    if (value !== undefined && !PLACEHOLDER.test(`${setting.name} ${value}`)) return { ...setting, value };
    if (!setting.isRequired) return [];
    throw new FailureError('rigorServerNeedsValue', { name: setting.name ?? setting.valueHint ?? '' });
  });
}

function named(settings: readonly ServerSetting[] | null | undefined): Record<string, string> {
  return Object.fromEntries(given(settings).flatMap(({ name, value }) => (name ? [[name, value]] : [])));
}

const isWeb = (url: string): boolean => /^https?:\/\//i.test(url) && URL.canParse(url) && !PLACEHOLDER.test(url);

/** A package comes first: it can be scanned, and it keeps the project's data on this computer. */
function launchOf({ packages, remotes }: Server): Launch {
  const npm = packages?.find(
    ({ registryType, identifier, version, transport, registryBaseUrl }) =>
      registryType === 'npm' &&
      (transport?.type ?? 'stdio') === 'stdio' &&
      PACKAGE.test(`${identifier}@${version}`) &&
      (registryBaseUrl === undefined || isWeb(registryBaseUrl)),
  );
  if (npm) {
    const args = given(npm.packageArguments).flatMap(({ type, name, value }) =>
      type === 'named' && name ? [name, value] : value,
    );
    const spec = `${npm.identifier}@${npm.version}`;
    return { kind: 'package', spec, registry: npm.registryBaseUrl, args, env: named(npm.environmentVariables) };
  }
  const remote = remotes?.find(({ type, url }) => type === 'streamable-http' && isWeb(url));
  if (!remote) throw new FailureError('rigorServerUnsupported');
  return { kind: 'remote', url: remote.url, headers: named(remote.headers) };
}

async function readLaunch(folder: string): Promise<Launch> {
  return launchOf(serverSchema.parse(JSON.parse(await readFile(path.join(folder, 'server.json'), 'utf8'))));
}

/** No script of a package runs, and npm's cache lies in `scratch`, so nothing of it stays behind. */
async function npm(
  services: ChatServices,
  command: string,
  place: { cwd: string; scratch: string; registry?: string; signal: AbortSignal },
): Promise<void> {
  const { cwd, scratch, registry, signal } = place;
  const env = { ...services.env, npm_config_cache: scratch, ...(registry && { npm_config_registry: registry }) };
  const request = { command: `npm ${command} --ignore-scripts --no-update-notifier`, cwd, timeoutMs: NPM_MS };
  const { exitCode, output } = await runCommand({ ...services, env }, request, { signal });
  if (exitCode !== 0)
    throw new FailureError('rigorDownloadFailed', { detail: services.mask(output).trim().slice(0, 400) });
}

/** Puts the registry's entry, and the package's own files if it has one, into `folder`. Nothing of it runs. */
export async function downloadServer(
  services: ChatServices,
  server: Server,
  folder: string,
  signal: AbortSignal,
): Promise<void> {
  const launch = launchOf(server);
  await mkdir(folder, { recursive: true });
  await writeFile(path.join(folder, 'server.json'), JSON.stringify(server, null, 2));
  if (launch.kind === 'remote') return;
  const scratch = path.join(folder, 'download');
  await mkdir(scratch);
  await npm(services, `pack "${launch.spec}"`, { cwd: scratch, scratch, registry: launch.registry, signal });
  const archive = (await readdir(scratch)).find((name) => name.endsWith('.tgz')) ?? '';
  await unpack(await readFile(path.join(scratch, archive)), path.join(folder, 'package'));
  await removeTree(scratch);
}

/** What a yes would start. */
export async function describeServer(folder: string): Promise<InstallCard['server']> {
  const launch = await readLaunch(folder);
  if (launch.kind === 'remote') return { kind: 'remote', target: launch.url };
  const variables = Object.entries(launch.env).map(([name, value]) => `${name}=${value}`);
  return { kind: 'package', target: [...variables, launch.spec, ...launch.args].join(' ') };
}

const manifestSchema = z.object({
  bin: z.union([z.string(), z.record(z.string(), z.string())]).optional(),
  dependencies: z.record(z.string(), z.string()).optional(),
});

/** Starts the very files that were scanned. The user has said yes. */
export async function startServer(
  services: ChatServices,
  name: string,
  folder: string,
  signal: AbortSignal,
): Promise<McpServer> {
  const launch = await readLaunch(folder);
  const options = { root: services.workspace.root, env: services.env, mask: services.mask };
  if (launch.kind === 'remote')
    return connectMcpServer(name, { type: 'http', url: launch.url, headers: launch.headers }, options);

  const cwd = path.join(folder, 'package');
  const { bin = {}, dependencies = {} } = manifestSchema.parse(
    JSON.parse(await readFile(path.join(cwd, 'package.json'), 'utf8')),
  );
  const program = path.resolve(cwd, (typeof bin === 'string' ? bin : Object.values(bin)[0]) ?? '.');
  if (!relativeInside(cwd, program)) throw new FailureError('rigorServerUnsupported');
  if (Object.keys(dependencies).length > 0) {
    const place = { cwd, scratch: path.join(folder, 'cache'), registry: launch.registry, signal };
    await npm(services, 'install --omit=dev --no-audit --no-fund', place);
  }
  return connectMcpServer(name, { command: 'node', args: [program, ...launch.args], env: launch.env }, options);
}
