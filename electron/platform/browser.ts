import path from 'node:path';
import type { Browser } from 'playwright-core';
import { FailureError, messageOf } from '#shared/domain/failure.ts';
import { foldersOnPath, isProgram, variable } from './find-program.ts';
import { type Environment, expandHome } from './paths.ts';

const START_LIMIT_MS = 60_000;
const ON_PATH = [
  'google-chrome',
  'google-chrome-stable',
  'microsoft-edge',
  'microsoft-edge-stable',
  'chromium',
  'chromium-browser',
];
const ON_LINUX = ['/opt/google/chrome/chrome', '/opt/microsoft/msedge/msedge', '/snap/bin/chromium'];
const ON_MACOS = ['Google Chrome', 'Microsoft Edge', 'Chromium'];
const ON_WINDOWS = [
  'Google/Chrome/Application/chrome.exe',
  'Microsoft/Edge/Application/msedge.exe',
  'Chromium/Application/chrome.exe',
];
const SWITCHES = [
  // Chrome calls home despite --disable-background-networking, which Playwright passes, so it may look up no name.
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost',
  '--no-proxy-server',
  // UDP would go around a context's proxy.
  '--disable-quic',
  '--webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--no-pings',
];

/** The program that `GREENLOOP_BROWSER` names, by its path or its name, or else an installed Chrome, Edge or Chromium. */
export async function findBrowser(
  env: Environment,
  platform: NodeJS.Platform = process.platform,
): Promise<string | undefined> {
  for (const file of candidates(env, platform)) {
    if (await isProgram(file)) return file;
  }
  return undefined;
}

/**
 * Headless, with a profile that is deleted when it closes. By itself it reaches only this computer: a context gets to
 * the web through a proxy of its own. `switches` override ours of the same name.
 */
export async function launchBrowser(env: Environment, switches: readonly string[] = []): Promise<Browser> {
  const executablePath = await findBrowser(env);
  if (!executablePath) {
    const named = variable(env, 'GREENLOOP_BROWSER');
    throw named ? new FailureError('browserNotAtPath', { path: named }) : new FailureError('browserMissing');
  }
  const { chromium } = await import('playwright-core');
  const launch = (chromiumSandbox: boolean): Promise<Browser> =>
    chromium.launch({
      executablePath,
      chromiumSandbox,
      env,
      args: [...SWITCHES, ...switches],
      headless: true,
      timeout: START_LIMIT_MS,
      // Playwright's handlers would exit before a rollback has ended.
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
    });
  const linux = process.platform === 'linux';
  try {
    // On Linux the sandbox cannot run as root, nor where user namespaces are denied, as in most containers.
    return await launch(!(linux && process.getuid?.() === 0)).catch((error: unknown) => {
      if (linux && lacksSandbox(messageOf(error))) return launch(false);
      throw error;
    });
  } catch (error) {
    const detail = (messageOf(error).split('\n')[0] ?? '').replace(/^browserType\.launch: |\.$/g, '');
    throw new FailureError('browserFailed', { path: executablePath, detail });
  }
}

function lacksSandbox(log: string): boolean {
  return /sandboxing failed|No usable sandbox|SUID sandbox helper|Failed to move to new namespace/.test(log);
}

function candidates(env: Environment, platform: NodeJS.Platform): string[] {
  const onPath = (name: string): string[] => foldersOnPath(env).map((folder) => path.join(folder, name));
  const named = variable(env, 'GREENLOOP_BROWSER')?.replace(/^"(.*)"$/, '$1');
  if (named && !/[\\/]/.test(named)) return [...onPath(named), ...onPath(`${named}.exe`)];
  if (named) return [insideBundle(path.resolve(expandHome(named, env.HOME)))];

  if (platform === 'win32') {
    const roots = ['PROGRAMFILES', 'PROGRAMFILES(X86)', 'LOCALAPPDATA'].flatMap((name) => variable(env, name) ?? []);
    return ON_WINDOWS.flatMap((file) => roots.map((root) => path.join(root, file)));
  }
  if (platform !== 'darwin') return [...ON_PATH.flatMap(onPath), ...ON_LINUX];
  const roots = ['/Applications', expandHome('~/Applications', env.HOME)];
  const bundles = ON_MACOS.flatMap((name) => roots.map((root) => path.join(root, `${name}.app`)));
  return [...bundles.map(insideBundle), ...ON_PATH.flatMap(onPath)];
}

function insideBundle(file: string): string {
  return file.endsWith('.app') ? path.join(file, 'Contents', 'MacOS', path.basename(file, '.app')) : file;
}
