import path from 'node:path';
import { PACKAGE_ROOT } from '../platform/installation.ts';
import type { TrayState } from './tray-status.ts';

/** Drawn by build/draw-icons.js. They are not bundled, since macOS goes by their names. */
const FOLDER = path.join(PACKAGE_ROOT, 'build', 'icons');

export const APP_ICON: string = path.join(FOLDER, 'app.png');

export function trayIcon(state: TrayState, platform: NodeJS.Platform): string {
  if (platform === 'darwin') return path.join(FOLDER, `${state}Template.png`);
  return path.join(FOLDER, `${state}.${platform === 'win32' ? 'ico' : 'png'}`);
}
