import path from 'node:path';
import { findProgram, isProgram } from './checkout.js';

const ON_PATH = ['google-chrome', 'google-chrome-stable', 'chromium', 'chromium-browser', 'microsoft-edge'];
const ON_MACOS = ['Google Chrome', 'Chromium', 'Microsoft Edge'];
const ON_WINDOWS = ['Google/Chrome/Application/chrome.exe', 'Microsoft/Edge/Application/msedge.exe'];

/**
 * The Chrome, Chromium or Edge for the tests: the one that `CHROME_PATH` names, or else an installed one. Set-up cannot
 * use the product's `findBrowser`, since it may run on a Node that reads no TypeScript.
 */
export function installedBrowser() {
  const { env } = process;
  if (env.CHROME_PATH) return env.CHROME_PATH;
  const programFolders = [env.PROGRAMFILES, env['PROGRAMFILES(X86)'], env.LOCALAPPDATA];
  const usualPlaces = [
    ...ON_MACOS.map((name) => `/Applications/${name}.app/Contents/MacOS/${name}`),
    ...programFolders.flatMap((folder) => (folder ? ON_WINDOWS.map((file) => path.join(folder, file)) : [])),
  ];
  return findProgram(ON_PATH) ?? usualPlaces.find(isProgram);
}
