import { defineConfig } from 'vitest/config';

export default defineConfig(({ mode }) => ({
  test: {
    // The real agents run only under `npm run test:agents`.
    include: [mode === 'agents' ? 'e2e/agents/*.real.ts' : '{electron,renderer,shared,build,e2e}/**/*.test.ts'],
    exclude: ['e2e/projects/**', '**/node_modules/**'],
    setupFiles: ['e2e/support/vitest-setup.ts'],
    // Generous, since these only end a hang: no test measures speed.
    testTimeout: 90_000,
    hookTimeout: 90_000,
    expect: { poll: { timeout: 45_000, interval: 25 } },
    // One more than CI's cores, since tests spend a third of their time waiting for processes and debounces.
    maxWorkers: 3,
  },
}));
