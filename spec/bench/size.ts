// npm run bench:size: what an import adds to a bundle, and to a process's start.
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { chosen } from './flags.js';
import { importTime } from './measure.js';
import { openTable } from './report.js';

async function bundle(contents: string) {
  const options = { external: ['rxjs', 'grammy'], bundle: true, minify: true, format: 'esm', write: false } as const;
  const { outputFiles } = await build({ stdin: { contents, resolveDir: '.' }, ...options });
  return outputFiles[0]!.contents;
}

const rows = chosen({
  bufferBlocks: "export { bufferBlocks } from 'rxjs-reply';",
  'streamReply, telegram': "export { streamReply, telegram } from 'rxjs-reply';",
  'a Telegram bot': "export { fromOpenAI, sendReply } from 'rxjs-reply'; export * from 'rxjs-reply/telegram';",
  'the whole root entry': "export * from 'rxjs-reply';",
});
const row = openTable(
  'Bundles without rxjs and grammY, made and minified by esbuild.',
  rows.map(([name]) => name),
  ['Import', 'kB', 'Gzipped'],
);
for (const [name, contents] of rows) {
  const code = await bundle(contents);
  row(name, code.length / 1000, gzipSync(code).length / 1000);
}

console.log();
const modules = ['rxjs', 'rxjs-reply', 'rxjs-reply/testing'];
const importRow = openTable(
  'Import time in a new process, the median of seven. Each module comes after those above it.',
  modules,
  ['Module', 'ms'],
);
modules.forEach((name, index) => importRow(name, importTime(name, modules.slice(0, index))));
