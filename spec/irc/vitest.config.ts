import { defineConfig } from 'vitest/config';
import { base } from '../../vitest.config.js';

// These tests need `ngircd`, so their file is not named as those of `npm test` are.
export default defineConfig({
  resolve: base.resolve,
  test: {
    include: ['spec/irc/*.ngircd.ts'],
    expect: { requireAssertions: true, poll: { timeout: 30_000 } },
    testTimeout: 120_000,
  },
});
