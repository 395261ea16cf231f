// npm run bench:size: what an import adds to a bundle, and to a process's start.
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { chosen } from './flags.js';
import { importTime } from './measure.js';
import { openTable } from './report.js';

async function bundle(names: string, external: string[]) {
  const stdin = { contents: `export ${names} from 'rxjs-reply';`, resolveDir: '.' };
  const { outputFiles, metafile } = await build({
    stdin,
    external,
    bundle: true,
    minify: true,
    format: 'esm',
    write: false,
    metafile: true,
  });
  const files = Object.values(metafile.outputs).flatMap(({ inputs }) =>
    Object.keys(inputs).filter((file) => inputs[file]!.bytesInOutput > 0),
  );
  return { code: outputFiles[0]!.contents, files };
}

const rows = chosen({
  bufferBlocks: '{ bufferBlocks }',
  'streamReply, telegram': '{ streamReply, telegram }',
  'streamReply, deliver, telegram': '{ streamReply, deliver, telegram }',
  everything: '*',
});
const row = openTable(
  'Bundles of the root entry, made and minified by esbuild. Only the last size includes rxjs.',
  rows.map(([name]) => name),
  ['Import', 'kB', 'Gzipped', 'With rxjs, gzipped', 'Config code', 'Other packages'.padStart(80)],
);
for (const [name, names] of rows) {
  const { code, files } = await bundle(names, ['rxjs']);
  const whole = await bundle(names, []);
  const packages = new Set(files.flatMap((file) => /.*node_modules\/([^/]+)/.exec(file)?.[1] ?? []));
  const hasConfig = files.some((file) => file.includes('lib/config/'));
  const sizes = [code, gzipSync(code), gzipSync(whole.code)].map(({ length }) => length / 1000);
  row(name, ...sizes, hasConfig ? 'yes' : 'no', [...packages].sort().join(' ') || 'none');
}

console.log();
const modules = ['rxjs', 'rxjs-reply', 'rxjs-reply/testing'];
const importRow = openTable(
  'Import time in a new process, the median of seven. Each module comes after those above it.',
  modules,
  ['Module', 'ms'],
);
modules.forEach((name, index) => importRow(name, importTime(name, modules.slice(0, index))));
