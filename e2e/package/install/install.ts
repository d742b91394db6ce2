import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import type { TestProject } from 'vitest/node';
import { CHECKOUT } from '#e2e/support/environment.ts';
import { createTemporaryFolder, removeFolder } from '#e2e/support/folders.ts';

declare module 'vitest' {
  interface ProvidedContext {
    installs: string;
  }
}

/** Runs before the environment is scrubbed, since npm needs its own settings to reach a registry. */
export default function install(project: TestProject): () => void {
  const folder = createTemporaryFolder();
  const npm = (...args: string[]): unknown =>
    execFileSync('npm', [...args, '--loglevel=error'], { cwd: folder, stdio: ['ignore', 'ignore', 'inherit'] });
  npm('pack', CHECKOUT);
  const archive = readdirSync(folder).filter((name) => name.endsWith('.tgz'));
  npm('install', '--global', '--prefix', path.join(folder, 'archive'), ...archive);
  npm(
    'install',
    '--global',
    '--install-links',
    '--prefix',
    path.join(folder, 'git'),
    `git+${pathToFileURL(CHECKOUT).href}`,
  );
  project.provide('installs', folder);
  return () => removeFolder(folder);
}
