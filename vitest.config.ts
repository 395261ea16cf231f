import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['spec/**/*.spec.ts'],
    expect: { requireAssertions: true },
    // Property tests do a fixed amount of work, which takes a busy machine longer than the default allows.
    testTimeout: 60_000,
  },
});
