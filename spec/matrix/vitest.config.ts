import { defineConfig } from 'vitest/config';

// These tests need Synapse, so their files are not named as those of `npm test` are.
export default defineConfig({
  test: {
    include: ['spec/matrix/*.synapse.ts'],
    expect: { requireAssertions: true, poll: { timeout: 30_000, interval: 200 } },
    testTimeout: 240_000,
    hookTimeout: 60_000,
    fileParallelism: false,
    // The SDK logs every step of a sync.
    onConsoleLog: (line) => line.startsWith('Figures'),
  },
});
