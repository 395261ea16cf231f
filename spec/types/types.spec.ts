import { spawnSync } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { samples } from './samples.js';

const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));

it("compiles the manual's samples, and accepts each SDK's clients and streams without a cast", () => {
  const all = samples();
  rmSync(path('extracted'), { recursive: true, force: true });
  mkdirSync(path('extracted'));
  for (const { name, code } of all) writeFileSync(path(`extracted/${name}`), code);

  const tsc = path('../../node_modules/typescript/bin/tsc');
  const { status, stdout } = spawnSync(process.execPath, [tsc, '--project', path('.')], { encoding: 'utf8' });
  expect({ status, stdout }).toEqual({ status: 0, stdout: '' });
  expect(all.map(({ name }) => name)).toContain('README-1.ts');
}, 180_000);
