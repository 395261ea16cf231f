// Builds the package's code as a few files, since Node takes longer to find 400 modules than to run them.
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { relative } from 'node:path';
import { build, RolldownMagicString } from 'rolldown';

/** We use a small part of each, and finding and loading them would take a third of the time of an import. */
const BUILT_IN = {
  entities: 'LICENSE',
  'fast-string-truncated-width': 'license',
  'fast-string-width': 'license',
  'fastest-levenshtein': 'LICENSE.md',
  'fp-ts': 'LICENSE',
  // It is also a dependency, because our types refer to its own.
  valibot: 'LICENSE.md',
};

const manifest = JSON.parse(readFileSync('package.json', 'utf8'));
const entries = Object.values(manifest.exports).flatMap((entry) => entry.import ?? []);

/** A bot's bundler drops a file that it does not use, and with `config` the JSON5 parser too. */
const groups = [
  { name: 'config', test: /[\\/](?:lib[\\/]config|valibot)[\\/]/ },
  {
    name: 'core',
    debugName: 'core',
    test: (id) => /^(?:lib|operators)\b(?!.*redis)|node_modules/.test(relative('.', id)),
  },
  // What the root shares with the transports would else be ten small files, each of which Node has to find and read.
  { name: 'channels', debugName: 'channels', minShareCount: 2, test: (id) => relative('.', id).startsWith('channels') },
];

const PLAIN_VALUES = new Set(['ArrowFunctionExpression', 'ClassExpression', 'FunctionExpression', 'Literal']);

/**
 * A bundler keeps `const x = f()` even if nothing uses `x`, in case `f` has an effect. None of our constants has one, and
 * this says so, for example as `const x = /* @__PURE__ *\/ (() => f())()`.
 */
const pureConstants = {
  name: 'pure-constants',
  renderChunk(code, { name }) {
    if (name === 'bin/main') return null;
    const text = new RolldownMagicString(code);
    const declarations = this.parse(code).body.flatMap((statement) => statement.declarations ?? []);
    for (const { init } of declarations) {
      if (!init || PLAIN_VALUES.has(init.type)) continue;
      text.appendLeft(init.start, '/* @__PURE__ */ (() => (').appendRight(init.end, '))()');
    }
    return { code: text.toString(), map: text.generateMap({ hires: 'boundary' }).toString() };
  },
};

function bundle(files, output) {
  const names = files.map((file) => /dist\/(.*)\.js/.exec(file)[1]);
  return build({
    input: Object.fromEntries(names.map((name) => [name, `./${name}.ts`])),
    platform: 'neutral',
    preserveEntrySignatures: 'allow-extension',
    external: (id, _importer, isResolved) => !isResolved && /^[@\w]/.test(id) && !(id.split('/')[0] in BUILT_IN),
    // The source imports the CommonJS files of fp-ts, which Node can load but a bundler cannot trim.
    resolve: { alias: { 'fp-ts/lib': 'fp-ts/es6' }, mainFields: ['module', 'main'] },
    output: {
      ...output,
      sourcemap: true,
      comments: { jsdoc: false },
      chunkFileNames: ({ name }) => `shared/${groups.some((group) => group.name === name) ? name : '[hash]'}.js`,
      codeSplitting: { includeDependenciesRecursively: false, groups },
    },
  });
}

rmSync('dist', { recursive: true, force: true });
await bundle([...entries, ...Object.values(manifest.bin)], { dir: 'dist', plugins: [pureConstants] });
await bundle(entries, { dir: 'dist/cjs', format: 'cjs' });
writeFileSync('dist/cjs/package.json', JSON.stringify({ type: 'commonjs', sideEffects: false }));

const notices = Object.entries(BUILT_IN).map(
  ([name, file]) => `${name}\n\n${readFileSync(`node_modules/${name}/${file}`, 'utf8')}`,
);
writeFileSync('dist/THIRD-PARTY-LICENSES', notices.join('\n\n'));
