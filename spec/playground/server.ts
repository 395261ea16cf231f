import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import type { TestProject } from 'vitest/node';

declare module 'vitest' {
  interface ProvidedContext {
    address: string;
  }
}

/** Starts the playground as a user does, and hands the specs the address that it prints. */
export default async function serve(project: TestProject) {
  // A process group of its own, so that stopping it stops the server under npm too.
  const npm = spawn('npm', ['run', 'playground'], { detached: true, stdio: ['ignore', 'pipe', 'inherit'] });
  for await (const line of createInterface(npm.stdout)) {
    const address = /http:\/\/127\.0\.0\.1:\d+\//.exec(line)?.[0];
    if (!address) continue;
    project.provide('address', address);
    return () => void process.kill(-npm.pid!);
  }
  throw new Error('npm run playground ended without printing an address.');
}
