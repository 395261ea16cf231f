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

/** What the tests that need another program start from, too. */
export const base = defineConfig({
  resolve: { alias },
  test: {
    setupFiles: [`${import.meta.dirname}/spec/support/setUp.ts`],
    // The default leaves a core idle, which on a small machine is half of it.
    maxWorkers: '100%',
    expect: { requireAssertions: true },
    // Property tests do a fixed amount of work, which takes a busy machine longer than the default allows.
    testTimeout: 60_000,
  },
});

// Importing the source takes longer than most files' tests, so the files that load no SDK share a process. The others do
// not, since an SDK may leave a timer running that would spoil a later test on fake timers.
const WITHOUT_SDKS = [
  'spec/{bin,operators,platforms,reading,testing}/**/*.spec.ts',
  'spec/lib/{chunks,config,delivery,markdown,render,support,tex}/**/*.spec.ts',
];
const SOAK = 'spec/soak/*.spec.ts';
const project = (test) => ({ ...base, test: { ...base.test, ...test } });

export default defineConfig(({ mode }) => ({
  test: {
    projects: [
      project({ name: 'core', include: WITHOUT_SDKS, isolate: false }),
      project({
        name: 'sdks',
        include: ['spec/**/*.spec.ts', 'docs/examples/*.spec.ts'],
        exclude: [...WITHOUT_SDKS, SOAK],
      }),
      { ...project({ name: 'soak', include: [SOAK] }), mode },
    ],
    maxWorkers: base.test.maxWorkers,
  },
}));
