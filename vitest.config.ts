import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{electron,renderer,shared,build,e2e}/**/*.test.ts'],
    exclude: ['e2e/projects/**', '**/node_modules/**'],
    setupFiles: ['e2e/support/vitest-setup.ts'],
    // Generous, since these only end a hang: no test measures speed.
    testTimeout: 90_000,
    hookTimeout: 90_000,
    expect: { poll: { timeout: 45_000, interval: 25 } },
    maxWorkers: 2,
  },
});
