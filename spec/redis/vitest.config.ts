import { defineConfig } from 'vitest/config';

// These tests need `redis-server`, so their files are not named as those of `npm test` are.
export default defineConfig({
  test: {
    include: ['spec/redis/*.redis.ts'],
    expect: { requireAssertions: true, poll: { timeout: 30_000 } },
    testTimeout: 120_000,
    fileParallelism: false,
  },
});
