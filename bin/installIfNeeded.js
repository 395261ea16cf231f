// Lets `npm start` and `npm test` work in a fresh clone. It is plain JavaScript because it runs before any install.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

// npm writes this file last, so an interrupted install is tried again.
if (!existsSync('node_modules/.package-lock.json')) {
  // npm's report goes to standard error, to keep it out of a piped replay.
  execSync('npm ci --include=dev --ignore-scripts --no-audit --no-fund', { stdio: ['ignore', 2, 2] });
}
