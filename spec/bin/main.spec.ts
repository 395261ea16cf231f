import { execSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, it } from 'vitest';

// A build of its own, placed where Node finds the dependencies and no other tool looks.
const build = mkdtempSync(join('node_modules', '.build-'));
const main = join(build, 'bin/main.js');

beforeAll(() => {
  writeFileSync(join(build, 'package.json'), '{ "type": "module" }');
  execSync(`npx tsc --noCheck --outDir ${build}`);
}, 60_000);
afterAll(() => rmSync(build, { recursive: true }));

it('replays standard input in plain Node', () => {
  const result = spawnSync(process.execPath, [main, 'replay'], { input: 'Hello', encoding: 'utf8' });
  expect(result).toMatchObject({ status: 0, stdout: expect.stringContaining('│ Hello\n'), stderr: '' });
});

it('exits with the code of a failure', () => {
  expect(spawnSync(process.execPath, [main, 'replay', '--fast']).status).toBe(2);
});

it('stops quietly when its reader goes away', async () => {
  const child = spawn(process.execPath, [main, 'replay', '--json']);
  child.stdout.destroy();
  // Over an hour of text, so the test ends only if the replay gives up.
  child.stdin.end('word '.repeat(190_000));
  const [stderr, [code]] = await Promise.all([text(child.stderr), once(child, 'exit')]);
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
});
