import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';

/**
 * The folder of the `electron` package. It is only ever looked at: loading it under Node starts a download.
 * @param {string} root
 */
export function electronPackage(root) {
  try {
    return path.dirname(createRequire(path.join(root, 'package.json')).resolve('electron/package.json'));
  } catch {
    return undefined;
  }
}

/**
 * Electron's executable, if it has been downloaded.
 * @param {string} root
 */
export function electronBinary(root) {
  const folder = electronPackage(root);
  if (!folder || !existsSync(path.join(folder, 'path.txt'))) return undefined;
  const binary = path.join(folder, 'dist', readFileSync(path.join(folder, 'path.txt'), 'utf8').trim());
  return existsSync(binary) ? binary : undefined;
}

/**
 * Why no Electron could open a window here, whether it is installed or not.
 * @param {{ platform: string, env: Record<string, string | undefined>, getuid?: () => number }} system
 * @returns {'noDisplay' | 'root' | undefined}
 */
export function windowObstacle({ platform, env, getuid }) {
  if (platform === 'darwin' || platform === 'win32') return undefined;
  if (!env.DISPLAY && !env.WAYLAND_DISPLAY) return 'noDisplay';
  return getuid?.() === 0 ? 'root' : undefined;
}
