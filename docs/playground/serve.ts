// Bundles the page in memory and serves it to this machine only. A reload picks up changes to the library.
import { context } from 'esbuild';

const host = '127.0.0.1';
const bundler = await context({
  absWorkingDir: import.meta.dirname,
  entryPoints: ['index.html', 'main.ts', { in: 'styles/index.css', out: 'main' }],
  loader: { '.html': 'copy', '.md': 'text', '.txt': 'text' },
  // The browser's build of Slack's reader decodes entities through `innerHTML`, which the page forbids.
  conditions: ['worker'],
  bundle: true,
  format: 'esm',
  sourcemap: true,
  outdir: 'dist',
  write: false,
});
const { port } = await bundler.serve({ host });
console.log(`The playground is at http://${host}:${port}/ (Ctrl+C stops it)`);
