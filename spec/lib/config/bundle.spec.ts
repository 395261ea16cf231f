import { build } from 'esbuild';
import { expect, it } from 'vitest';

async function configFilesBundledWith(name) {
  const stdin = { contents: `export { ${name} } from './index.ts';`, resolveDir: '.' };
  const { metafile } = await build({ stdin, bundle: true, format: 'esm', write: false, metafile: true });
  const files = Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs));
  return files.filter((file) => /valibot|json5|lib\/config\//.test(file));
}

it('bundles the configuration code and its dependencies only for those who import it', async () => {
  expect(await configFilesBundledWith('bufferBlocks')).toEqual([]);
  expect(await configFilesBundledWith('parseConfig')).toContainEqual(expect.stringContaining('valibot'));
});
