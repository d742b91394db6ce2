import { defineConfig } from 'vitest/config';
import base from '../../../vitest.config.ts';

export default defineConfig({
  test: {
    ...base({ mode: 'test', command: 'serve' }).test,
    include: ['e2e/package/install/*.check.ts'],
    globalSetup: ['e2e/package/install/install.ts'],
  },
});
