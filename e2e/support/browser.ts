import type { LaunchOptions } from '@playwright/test';
import { installedBrowser } from '../../build/browser.js';

/** An installed Chrome, Chromium or Edge, or else Playwright's own, kept from calling home. */
export function browserLaunchOptions(): LaunchOptions {
  return {
    executablePath: installedBrowser(),
    args: [
      '--disable-gpu',
      '--disable-quic',
      '--no-first-run',
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
    ],
  };
}
