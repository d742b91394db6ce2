import { defineConfig } from '@playwright/test';
import { browserLaunchOptions } from './e2e/support/browser.ts';
import type { FrontOptions } from './e2e/support/fronts.ts';

export default defineConfig<FrontOptions>({
  testMatch: '*.spec.ts',
  forbidOnly: Boolean(process.env.CI),
  fullyParallel: true,
  workers: 2,
  retries: 0,
  // Generous, since these only end a hang: no test measures speed.
  timeout: 150_000,
  expect: { timeout: 45_000 },
  reporter: [['list'], ['./e2e/support/skip-reporter.ts']],
  use: {
    launchOptions: browserLaunchOptions(),
    locale: 'en-US',
    viewport: { width: 1360, height: 860 },
    screenshot: 'only-on-failure',
  },
  projects: [
    { name: 'browser', testDir: 'e2e/ui', use: { front: 'browser' } },
    { name: 'electron', testDir: 'e2e/ui', use: { front: 'electron' } },
    { name: 'shell', testDir: 'e2e/shell' },
  ],
});
