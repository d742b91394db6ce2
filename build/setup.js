import { existsSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { installedBrowser } from './browser.js';
import { findProgram, ROOT, readJson, SetupError, say } from './checkout.js';
import { electronBinary, electronPackage, windowObstacle } from './electron.js';
import { runStep, TO_STDERR } from './processes.js';
import { runTool } from './tools.js';

/** Set while a task runs `npm ci`, whose own hooks then leave the rest to that task. */
export const INSTALLING = 'GREENLOOP_INSTALLING';
const ELECTRON_DOWNLOAD_MS = 5 * 60_000;

/** Goes by versions, since a checkout or a pull changes the lockfile's time and often nothing else. */
function hasPackages() {
  return Object.entries(readJson(path.join(ROOT, 'package-lock.json')).packages).every(([folder, entry]) => {
    if (!folder || entry.optional || entry.devOptional) return true;
    const manifest = path.join(ROOT, folder, 'package.json');
    return existsSync(manifest) && readJson(manifest).version === entry.version;
  });
}

export async function installPackages() {
  if (hasPackages()) return;
  say('installing packages');
  // Inside `npm install --global`, the inner npm would inherit "global" and refuse to run.
  const inherited = Object.entries(process.env).filter(([name]) => !/^npm_config_(global|prefix)$/i.test(name));
  const options = { env: { ...Object.fromEntries(inherited), [INSTALLING]: '1' }, stdio: TO_STDERR };
  // Warnings are about the old Node that runs npm, which is not the one that will run the packages.
  const args = ['ci', '--include=dev', '--no-audit', '--prefer-offline', '--loglevel=error'];
  const npm = process.env.npm_execpath;
  const code = npm?.endsWith('npm-cli.js')
    ? await runStep(process.execPath, [npm, ...args], options)
    : await runStep(`npm ${args.join(' ')}`, [], { ...options, shell: true });
  if (code !== 0) throw new SetupError('"npm ci" failed; the cause is above.');
}

/** Tries once, so that a machine which cannot download does not wait at every start. */
export async function installElectron() {
  const folder = electronPackage(ROOT);
  const tried = path.join(ROOT, 'node_modules', '.electron-download-tried');
  if (!folder || electronBinary(ROOT) || windowObstacle(process) || existsSync(tried)) return;
  say('downloading Electron');
  const code = await runStep(process.execPath, [path.join(folder, 'install.js')], {
    stdio: 'ignore',
    timeout: ELECTRON_DOWNLOAD_MS,
  });
  if (code === 0) return;
  writeFileSync(tried, '');
  say('Electron could not be downloaded. "npx install-electron" tries again, and shows why.');
}

export async function installBrowser() {
  if (installedBrowser()) return;
  const apt = process.getuid?.() === 0 ? findProgram(['apt-get']) : undefined;
  if (apt) {
    say('installing Chromium for the tests');
    const options = { env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' }, stdio: TO_STDERR };
    await runStep(apt, ['update', '-qq'], options);
    await runStep(apt, ['install', '-qq', '--yes', '--no-install-recommends', 'chromium'], options);
    if (installedBrowser()) return;
  }
  if ((await runTool('playwright', ['install', '--only-shell', 'chromium'], { stdio: TO_STDERR })) !== 0) {
    throw new SetupError('the tests need a browser. Install Chrome, Chromium or Edge, or name one in CHROME_PATH.');
  }
}
