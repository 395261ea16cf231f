import { defineConfig } from 'vitest/config';
import manifest from './package.json' with { type: 'json' };

// The examples import the package by name, as its users do, and are tested against the source.
const alias = Object.entries(manifest.exports).flatMap(([entry, built]) =>
  typeof built === 'string'
    ? []
    : {
        find: new RegExp(`^rxjs-reply${entry.slice(1)}$`),
        replacement: `${import.meta.dirname}/${built.import.replace(/^\.\/dist\/(.*)\.js$/, '$1.ts')}`,
      },
);

export default defineConfig({
  resolve: { alias },
  test: {
    include: ['spec/**/*.spec.ts', 'docs/examples/*.spec.ts'],
    setupFiles: [`${import.meta.dirname}/spec/support/setUp.ts`],
    // The default leaves a core idle, which on a small machine is half of it.
    maxWorkers: '100%',
    expect: { requireAssertions: true },
    // Property tests do a fixed amount of work, which takes a busy machine longer than the default allows.
    testTimeout: 60_000,
  },
});
