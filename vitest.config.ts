import { availableParallelism } from 'node:os';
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
    // The default leaves a core idle, and so does a test that waits for a server.
    maxWorkers: availableParallelism() + 1,
    expect: { requireAssertions: true },
    // Property tests do a fixed amount of work, which takes a busy machine longer than the default allows.
    testTimeout: 60_000,
  },
});

// Importing the source takes longer than most files' tests, so files share a process where they can. An SDK may leave a
// timer running that would spoil a later test on fake timers, so the files that load no SDK are kept from those that do.
const WITHOUT_SDKS = [
  'spec/{bin,operators,platforms,reading,testing}/**/*.spec.ts',
  'spec/lib/{chunks,config,delivery,markdown,render,support,tex}/**/*.spec.ts',
];
const ON_REAL_TIMERS = [
  'docs/examples/*.spec.ts',
  'spec/{fakes,lib,stored,types}/*.spec.ts',
  'spec/lib/{sources,transport}/*.spec.ts',
  'spec/channels/{addresses,limits,list,look,markup,ownChannel,transports}.spec.ts',
  'spec/channels/*/channel.spec.ts',
];
const EXAMPLES = 'spec/{examples,playground}/*.spec.ts';
const SOAK = 'spec/soak/*.spec.ts';
const project = (test) => ({ ...base, test: { ...base.test, ...test } });

export default defineConfig(({ mode }) => ({
  test: {
    projects: [
      project({ name: 'core', include: WITHOUT_SDKS, isolate: false }),
      project({ name: 'sdks', include: ON_REAL_TIMERS, isolate: false }),
      project({
        name: 'isolated',
        include: ['spec/**/*.spec.ts'],
        exclude: [...WITHOUT_SDKS, ...ON_REAL_TIMERS, EXAMPLES, SOAK],
        // Each process ends before optimizing its code would pay.
        execArgv: ['--no-opt'],
      }),
      project({ name: 'examples', include: [EXAMPLES] }),
      { ...project({ name: 'soak', include: [SOAK] }), mode },
    ],
    maxWorkers: base.test.maxWorkers,
  },
}));
