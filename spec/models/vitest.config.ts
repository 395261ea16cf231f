import { defineConfig } from 'vitest/config';

// These tests need model servers, so their files are not named as those of `npm test` are.
export default defineConfig({
  test: {
    include: ['spec/models/*.models.ts'],
    expect: { requireAssertions: true, poll: { timeout: 30_000 } },
    testTimeout: 60_000,
    hookTimeout: 60_000,
    fileParallelism: false,
  },
});
