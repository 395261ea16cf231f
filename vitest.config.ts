import { defineConfig } from 'vitest/config';

export default defineConfig({
  // The examples import the package by name, as its users do, and are tested against the source.
  resolve: {
    alias: [
      { find: /^rxjs-reply$/, replacement: `${import.meta.dirname}/index.ts` },
      { find: /^rxjs-reply\/testing$/, replacement: `${import.meta.dirname}/testing/index.ts` },
      {
        find: /^rxjs-reply\/(telegram|discord|slack|whatsapp)$/,
        replacement: `${import.meta.dirname}/channels/$1/transport.ts`,
      },
    ],
  },
  test: {
    include: ['spec/**/*.spec.ts', 'docs/examples/*.spec.ts'],
    expect: { requireAssertions: true },
    // Property tests do a fixed amount of work, which takes a busy machine longer than the default allows.
    testTimeout: 60_000,
  },
});
