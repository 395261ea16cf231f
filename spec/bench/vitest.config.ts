import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['spec/bench/felt.ts'],
    testTimeout: 600_000,
    // The table is the report, and this reporter adds nothing until it is complete.
    disableConsoleIntercept: true,
    reporters: [['default', { summary: false }]],
  },
});
