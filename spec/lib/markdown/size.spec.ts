import { build } from 'esbuild';
import { expect, it } from 'vitest';

it('bufferBlocks bundles to under 113 kB minified, rxjs aside, so with no tables of TeX or entities', async () => {
  const { outputFiles } = await build({
    stdin: { contents: "export { bufferBlocks } from '../../../index.ts';", resolveDir: import.meta.dirname },
    external: ['rxjs'],
    bundle: true,
    minify: true,
    format: 'esm',
    write: false,
  });
  expect(outputFiles[0]!.contents.length).toBeLessThan(113_000);
});
