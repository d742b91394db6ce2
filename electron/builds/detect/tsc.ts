import type { BuildDefinition } from '../config/definitions.ts';
import { build } from './findings.ts';
import type { Folder } from './folder.ts';
import { listOf, readJson } from './json-file.ts';
import type { Manifest } from './package-json.ts';
import type { PackageManager } from './package-manager.ts';

/**
 * The type check of a folder with a tsconfig.json. `manifests` are its own and its workspace's. With no compiler
 * declared or installed there is none, unless it would be the only build: then its failure says what is missing.
 */
export async function tscBuild(
  folder: Folder,
  manifests: Manifest[],
  manager: PackageManager,
  alone: boolean,
): Promise<BuildDefinition | undefined> {
  if (!folder.has('tsconfig.json') || folder.has('deno.json', 'deno.jsonc')) return undefined;
  const declares = (name: string): boolean => manifests.some(({ dependencies }) => dependencies.has(name));
  // Plain tsc cannot resolve the imports of these frameworks' components.
  if (!declares('vue-tsc') && ['vue', 'svelte', 'astro', 'nuxt'].some(declares)) return undefined;
  // tsc reports a broken tsconfig.json better than we could.
  const config = await readJson(folder, 'tsconfig.json', 'jsonc').catch(() => undefined);
  const command = `${declares('vue-tsc') ? 'vue-tsc' : 'tsc'} ${listOf(config?.references).length > 0 ? '--build' : '--noEmit'}`;
  if (declares('typescript') || declares('vue-tsc') || (await folder.open('node_modules/.bin')).has('tsc', 'tsc.cmd')) {
    return build(folder, 'tsc', manager.exec(command));
  }
  return alone || (await folder.findTool('tsc')) ? build(folder, 'tsc', command) : undefined;
}
