#!/usr/bin/env node
import { report, run } from './run.js';

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader that has seen enough, such as `head`, is no failure.
  process.exit(error.code === 'EPIPE' ? 0 : report(error, process));
});

process.exitCode = await run(process.argv.slice(2), process);
