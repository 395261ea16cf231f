import { defineConfig } from 'vitest/config';

// These tests start Cloudflare's runtime, so their files are not named as those of `npm test` are.
export default defineConfig({
  test: { include: ['spec/workerd/*.workerd.ts'], expect: { requireAssertions: true }, testTimeout: 60_000 },
});
