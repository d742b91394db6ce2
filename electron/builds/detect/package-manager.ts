import type { Folder } from './folder.ts';
import { textOf } from './json-file.ts';
import type { Manifest } from './package-json.ts';
import { quote } from './shell-words.ts';

export interface PackageManager {
  platform: NodeJS.Platform;
  run(script: string, options?: string): string;
  /** Runs an installed tool. It never downloads one. */
  exec(command: string): string;
}

const EXEC = { npm: 'npx --no-install', pnpm: 'pnpm exec', yarn: 'yarn run', bun: 'bun run' };
type Name = keyof typeof EXEC;

const LOCKFILES: [string, Name][] = [
  ['pnpm-lock.yaml', 'pnpm'],
  ['yarn.lock', 'yarn'],
  ['bun.lock', 'bun'],
  ['bun.lockb', 'bun'],
  ['package-lock.json', 'npm'],
  ['pnpm-workspace.yaml', 'pnpm'],
];

async function managerName(folder: Folder, manifest?: Manifest): Promise<Name> {
  const declared = /^(npm|pnpm|yarn|bun)(@|$)/.exec(textOf(manifest?.fields.packageManager) ?? '')?.[1];
  if (declared) return declared as Name;
  const locked = LOCKFILES.filter(([file]) => folder.has(file)).map(([, name]) => name);
  // Of several lockfiles one is left over, and its tool is the likelier to be missing.
  for (const name of locked.length > 1 ? locked : []) if (await folder.findTool(name)) return name;
  return locked[0] ?? 'npm';
}

export async function packageManager(folder: Folder, manifest?: Manifest): Promise<PackageManager> {
  const name = await managerName(folder, manifest);
  const { platform } = folder;
  return {
    platform,
    run: (script, options) =>
      [name, 'run', quote(script, platform), ...(options ? [name === 'npm' ? `-- ${options}` : options] : [])].join(
        ' ',
      ),
    exec: (command) => `${EXEC[name]} ${command}`,
  };
}
