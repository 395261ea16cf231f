import { defineConfig } from 'vitest/config';
import { base } from '../../vitest.config.js';

// These specs need Chromium, so their names keep them out of `npm test`.
export default defineConfig({
  ...base,
  test: {
    ...base.test,
    include: ['spec/playground/*.browser.ts'],
    hookTimeout: 60_000,
    testTimeout: 120_000,
    expect: { ...base.test?.expect, poll: { timeout: 20_000 } },
    globalSetup: 'spec/playground/server.ts',
    fileParallelism: false,
  },
});
